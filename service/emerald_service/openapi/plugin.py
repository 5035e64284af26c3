"""The apispec plugin that describes msgspec types, and every way in which an operation can be refused."""

from typing import Any, Final

from apispec.ext.marshmallow import MarshmallowPlugin

from emerald_engine.model.moves import BaseMove
from emerald_service.api.parser import METHODS_WITH_A_BODY
from emerald_service.api.validation import StructSchema
from emerald_service.openapi import schemas
from emerald_service.openapi.schemas import Json, name_of, ref
from emerald_service.problems import PROBLEMS

_RETRY_AFTER: Final = {
    "Retry-After": {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}
}


class StructPlugin(MarshmallowPlugin):
    """Collects the types of `bodies` and `replies` as it goes, for the document's components."""

    def __init__(self) -> None:
        super().__init__()
        self.bodies: list[Any] = []
        self.replies: list[Any] = []

    def operation_helper(self, path: str | None = None, operations: Any = None, **context: Any) -> None:
        for method, operation in operations.items():
            operation["operationId"] = context["rule"].endpoint.rpartition(".")[2]
            self._describe_parameters(operation)
            self._describe_contents(operation)
            _describe_refusals(operation, method.upper() in METHODS_WITH_A_BODY or "requestBody" in operation)
        super().operation_helper(path, operations)

    def _describe_parameters(self, operation: Json) -> None:
        parameters: list[Json] = []
        for one in (*operation.pop("parameters", ()), *operation.pop("x-headers", {}).values()):
            is_struct = isinstance(one["schema"], StructSchema)
            parameters += schemas.query_parameters(one["schema"].shape) if is_struct else [one]
        if parameters:
            operation["parameters"] = parameters

    def _describe_contents(self, operation: Json) -> None:
        operation["responses"].pop(422, None)  # flask-smorest's own, which is never sent.
        holders = [(self.replies, response) for response in operation["responses"].values()]
        for shapes, holder in (*holders, (self.bodies, operation.get("requestBody", {}))):
            for content in holder.get("content", {}).values():
                if isinstance(content["schema"], StructSchema):
                    shapes.append(shape := content["schema"].shape)
                    content["schema"] = ref(name_of(shape) + ("Fields" if is_action(shape) else ""))


def is_action(shape: Any) -> bool:
    return isinstance(shape, type) and issubclass(shape, BaseMove)


def _describe_refusals(operation: Json, has_body: bool) -> None:
    usual = {"invalid": True, "store-unavailable": True, "malformed": has_body, "too-large": has_body}
    applies = usual | operation.pop("x-refusals", {})
    kinds = {code: kind for code, kind in PROBLEMS.items() if applies.get(code)}
    for status in sorted({kind.status for kind in kinds.values()}):
        meanings = [f"`{code}`: {kind.meaning}" for code, kind in kinds.items() if kind.status == status]
        operation["responses"][status] = {
            "description": "\n\n".join(meanings),
            "content": {"application/problem+json": {"schema": ref("Refusal")}},
        } | ({"headers": _RETRY_AFTER} if status in (429, 503) else {})
