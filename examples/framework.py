#!/usr/bin/env python3
"""A framework that runs each line of a file as a task. Start it again, and it goes on where it was."""
import argparse, collections, http.client, json, os, pathlib, sys, time, urllib.error, urllib.request

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("name")
parser.add_argument("file", type=argparse.FileType(encoding="utf-8-sig"))
for option, default in dict(cores=1, memory=0, weight=1, priority=0).items():
    parser.add_argument("--" + option, type=int, default=default)
args = parser.parse_args()
lines = {f"{args.name} {number}": line for number, line in enumerate(args.file, 1) if line.strip()}
token = os.environ.get("SCMT_TOKEN") or (pathlib.Path.home() / ".config/scmt/token").read_text().strip()
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))  # The token must not go to a proxy.
tasks = {}
record = pathlib.Path(f".{args.name}.tasks")  # SCMT keeps only the newest jobs, so each task's state is noted here too.


def call(route, **body):
    # While the daemon is down, another user could listen on its port (1C65 is 7269), and would get the token.
    sockets = [line.split() for table in pathlib.Path("/proc/net").glob("tcp*") for line in table.read_text().splitlines()]
    if {row[7] for row in sockets if row[1].endswith(":1C65") and row[3] == "0A"} != {"0"}:
        raise OSError("the daemon does not listen on port 7269")
    data = json.dumps({"framework": args.name, **body}).encode() if body else None
    request = urllib.request.Request("http://127.0.0.1:7269/api/v1/" + route, data, {"Authorization": "Bearer " + token})
    return json.load(direct.open(request, timeout=30))


def run():
    try:
        call("framework-tasks?framework=" + args.name)
    except urllib.error.HTTPError as error:
        if error.code != 400:
            raise
        record.write_text("")  # The framework is new, or was removed.
    record.touch()
    tasks.update({task["job"]: task for task in map(json.loads, record.read_text().splitlines())})
    call("register-framework", directory=os.getcwd(), weight=args.weight, priority=args.priority)
    tasks.update({task["job"]: task for task in call("framework-tasks?framework=" + args.name)})
    receipt = None
    while True:
        # A task that failed with no exit status may have lost its node. Its line gets three tries.
        tries = collections.Counter()
        for task in tasks.values():
            tries[task["name"]] += 1 if task["state"] == "failed" and task["exit"] is None else 3
        due = [name for name in lines if tries[name] < 3]
        running = any(task["state"] not in ("done", "failed", "cancelled") for task in tasks.values())
        busy = due or running
        [news] = call("poll-framework", tasks=len(due), cores=args.cores, memory=args.memory, receipt=receipt, waitSeconds=5 if busy else 0)
        if not busy and not news["updates"]:
            return len(lines.keys() - {task["name"] for task in tasks.values() if task["state"] == "done"})
        for task in news["updates"]:
            tasks[task["job"]] = task
            with record.open("a") as file:
                print(json.dumps(task), file=file)
            print(f"{task['name']}: job {task['job']} {task['state']} on {task['node']}", task["reason"] or "", flush=True)
        receipt = news["receipt"]
        if news["reason"] and not (running or news["offers"] or news["updates"]):
            print(news["reason"], file=sys.stderr)
        for offer in news["offers"]:
            chosen, due = due[:offer["tasks"]], due[offer["tasks"]:]
            started = call("answer-offer", offer=offer["id"], tasks=[{"name": name, "words": [lines[name]]} for name in chosen])
            tasks.update({task["job"]: task for task in started})
        time.sleep(0 if news["offers"] or news["updates"] else 0.2)  # A busy daemon answers without waiting.


while True:
    try:
        failed = run()
        sys.exit(f"Lines that are not done: {failed}. See: scmt frameworks tasks {args.name}" if failed else 0)
    except (OSError, http.client.HTTPException) as error:
        if isinstance(error, urllib.error.HTTPError) and error.code not in (410, 500, 503):
            sys.exit(json.load(error)["error"]["message"])
        print(f"Trying again: {error}", file=sys.stderr)
        time.sleep(1)
