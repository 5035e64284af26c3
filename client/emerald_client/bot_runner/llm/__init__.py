"""`llm:MODEL`: a language model as a bot. Only `endpoint` needs the extra `llm`."""
