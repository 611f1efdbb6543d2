#!/bin/sh
# Gradescope runs this for each submission, in the folder that holds source/ and submission/.
results=results/results.json
mkdir -p results
rm -f "$results"

# Leaves a score of 0, with the reason that is on stdin.
give_up() {
    reason=$(LC_ALL=C tr -c ' -~' ' ' | cut -c 1-2000 | sed 's/[\\"]/\\&/g')
    printf '{"score": 0, "output": "%s %s"}\n' \
        "Your work was not judged. Please show this to your teacher:" "$reason" >"$results"
}

# This stands if the run is cut short.
echo "the grader did not finish." | give_up
chmod +x source/grader
# Without Landlock, programs run as another user, and only modes keep them out.
for entry in *; do
    [ "$entry" = submission ] || chmod go-rwx "$entry"
done
rm -f results/judged.json

for sandbox in @SANDBOXES@; do
    if [ "$sandbox" = user ]; then
        # That user cannot reach the tools in root's home.
        PATH=$(printf %s "$PATH" | tr : '\n' | grep -v '^/root/' | paste -s -d : -)
    fi
    # One job, since the smallest container has 768 MB, and a compiler takes much of that.
    complaint=$(source/grader --root source/root --jobs 1 @JUDGE@ --submission submission \
        --sandbox "$sandbox" --report gradescope=results/judged.json 2>&1 >/dev/null)
    status=$?
    printf '%s\n' "$complaint" >&2
    # The status is 1 whenever a case fails, so only the report tells whether judging worked.
    if [ -s results/judged.json ]; then
        exec mv results/judged.json "$results"
    fi
done
# Only the first line, since the rest may quote a hidden case.
printf 'status %s: %s\n' "$status" "$complaint" | head -n 1 | give_up
