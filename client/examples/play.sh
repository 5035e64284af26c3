#!/bin/sh
# Plays a whole game against the server's own bot, with nothing but curl and jq.
# Usage: play.sh [SERVER]
set -eu
server=${1:-${EMERALD_SERVER:-http://127.0.0.1:8000}}

# api PATH [CURL OPTION...]: prints the reply. A refusal goes to standard error, and ends the script.
api() {
    path=$1
    shift
    reply=$(curl --silent --show-error --fail-with-body "$server/v1/games$path" "$@") || {
        printf '%s\n' "$reply" >&2
        exit 1
    }
    printf '%s\n' "$reply"
}

# ask JSON FILTER
ask() { printf '%s' "$1" | jq --raw-output --compact-output "$2"; }

created=$(api "" --data '{"players": 2, "bots": ["heuristic"]}')
game=$(ask "$created" .id)
echo "Watch at $(ask "$created" .url)"

joined=$(api "/$game/seats" --data '{"name": "curl"}')
auth="Authorization: Bearer $(ask "$joined" .token)"

# The strategy: the first listed move, which is a claim whenever there is one.
next='if .result then "over" else .prompt.moves[0] // "wait" end'

move=wait
while [ "$move" != over ]; do
    if [ "$move" = wait ]; then
        view=$(api "/$game/view?until=prompt&wait=30" --header "$auth")
    else
        # A listed move carries its prompt_id, so curl may safely send it again.
        view=$(api "/$game/actions" --header "$auth" --data "$move" --retry 3)
    fi
    move=$(ask "$view" "$next")
done

ask "$view" '"Game over: \(.result.reason). Won by \([.seats[.result.winners[]].name] | join(" and "))."'
