"""Usage: check.py CORPUS [PART...]"""

import json
import os
import random
import re
import sys
import time
from pathlib import Path

import random_trees
from package import HERE, ROOT, Package

RANDOM_FILES = 80

WORDS = {
    "sequence*": "Sequence",
    "fallback*": "Fallback",
    "reactive_sequence": "ReactiveSequence",
    "reactive_fallback": "ReactiveFallback",
    "checkpoint_sequence": "SequenceWithMemory",
    "if*": "IfThenElse",
    "reactive_if": "WhileDoElse",
    "invert": "Inverter",
    "force_success": "ForceSuccess",
    "force_failure": "ForceFailure",
    "KeepRunning": "KeepRunningUntilFailure",
    "once": 'RunOnce then_skip="false"',
    "repeat": 'Repeat num_cycles="{count}"',
    "retry": 'RetryUntilSuccessful num_attempts="{count}"',
    "parallel": 'Parallel success_count="{success}" failure_count="{failure}"',
    "race": 'Parallel success_count="1" failure_count="1"',
    "join": 'ParallelAll max_failures="{failure}"',
    "leaf": 'Act n="{count}"',
}


def as_xml(tree):
    """The XML for the source of a `bt!`."""
    xml, open_tags = "", []
    for word, arguments, end in re.findall(r"([\w*]+)(?:\(([^)]*)\))?|(>)", tree):
        if end:
            xml += f"</{open_tags.pop()}>"
            continue
        values = {"count": arguments or -1, "success": -1, "failure": 1 if word == "join" else -1}
        tag = WORDS[word].format(**values | dict(re.findall(r"(\w+) = (\d+)", arguments)))
        xml += f"<{tag}/>" if word == "leaf" else f"<{tag}>"
        open_tags += [] if word == "leaf" else [tag.split()[0]]
    return xml


def read_cases(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def replay(package, modules, runs):
    """Runs the Rust statements `runs`, and gives for each step its status, calls and keys."""
    modules = "".join(f"mod {module};\n" for module in modules)
    main = f"{(HERE / 'replay.rs').read_text()}\n{modules}\nfn main() {{\n{''.join(runs)}}}\n"
    return (line.split("\t") for line in package.cargo("run", main).splitlines())


def rust(value):
    """A text, or lists of texts, as Rust."""
    return json.dumps(value) if isinstance(value, str) else f"&[{', '.join(map(rust, value))}]"


def recordings(_):
    cases = read_cases(ROOT / "tests/conformance/data/behaviortree-cpp.jsonl")
    package = Package("recordings")
    trees = "".join(f'<BehaviorTree ID="Case{n}">{as_xml(case["tree"])}</BehaviorTree>\n' for n, case in enumerate(cases))
    xml = package.write("trees.xml", f'<root BTCPP_format="4">\n{trees}</root>')
    is_imported, said = package.add("all", xml, HERE / "leaves.xml", nodes="leaves.rs")
    assert is_imported, said

    runs = []
    for n, case in enumerate(cases):
        steps = [["halt"] if answers == "halt" else ["tick", f"answers={answers}"] for answers, _, _ in case["steps"]]
        runs.append(f"    replay!(all::Case{n}, &[], &[], [], {rust(steps)});\n")
    actual = replay(package, ["all"], runs)
    for case in cases:
        for number, (_, status, calls) in enumerate(case["steps"]):
            got_status, got_calls, _ = next(actual)
            got = (got_status or None, re.sub(r"(\w)\w+ ", r"\1", got_calls).replace(",", " "))
            assert got == (status, calls), f"{case['id']}, step {number}: {got}, not {status, calls}"
    print(f"{len(cases)} recordings match as XML")


def traces(corpus):
    cases = [case for case in read_cases(corpus / "traces.jsonl") if not case["quirks"]]
    package, imported, runs = Package("traces"), {}, []
    for n, case in enumerate(cases):
        module, xml = f"case{n}", package.write(f"{case['id']}.xml", case["xml"])
        is_imported, said = package.add(module, xml, HERE / "leaves.xml", "--tree", "Main", nodes="leaves.rs")
        if not is_imported:
            assert re.search(r"\.xml:\d+: error: ", said), said
            print(f"refused: {said}")
            continue
        define_open_types(package.source / module)
        top = re.search(r"pub struct Keys \{(.*?)\}", (package.source / module / "keys.rs").read_text(), re.S)[1]
        fields = re.findall(r"pub (\w+): Field", top)
        imported[module] = case, fields, "can be SKIPPED as a whole" in said
        sets = [case["init"] | step.get("set", {}) if not at else step.get("set", {}) for at, step in enumerate(case["steps"])]
        steps = [[step["do"], *(f"{key}={text(value)}" for key, value in keys.items())] for step, keys in zip(case["steps"], sets)]
        runs.append(f"    replay!({module}::Main, {rust(case['acts'])}, {rust(case['conds'])}, [{', '.join(fields)}], {rust(steps)});\n")

    actual, wrong, skipped = replay(package, imported, runs), {}, set()
    for case, fields, warns_of_skip in imported.values():
        for number, step in enumerate(case["steps"]):
            status = step["status"] or ""
            if status == "K" and warns_of_skip:
                status = "S"
                skipped.add(case["id"])
            board = {key.lstrip("_"): text(value) for key, value in step["board"].items()}
            # A key that the tree never mentions has no field, and keeps what it was given.
            assert all(key in fields or key in case["init"] for key in board), case["id"]
            expected = [status, ",".join(step["calls"]), ",".join(f"{key}={board[key]}" for key in fields if key in board)]
            if (got := next(actual)) != expected:
                wrong.setdefault(case["id"], f"{case['id']}, step {number}: {got}, not {expected}")
    assert not wrong, "\n".join(wrong.values())
    assert len(imported) >= 0.95 * len(cases)
    print(f"{len(imported)} of {len(cases)} traces match; in {len(skipped)} the root gives Success for SKIPPED, with a warning")


def define_open_types(module):
    """Does the user's part for the keys of whose type the XML says nothing: in the traces, their names do."""
    if (missing := module / "missing_nodes.rs").exists():
        with (module / "nodes.rs").open("a") as nodes:
            for name in re.findall(r"pub struct (\w+);", missing.read_text()):
                nodes.write(f"pub type {name} = {'String' if name in ('SValue', 'Text', 'Variable') else 'i32'};\n")


def text(value):
    return value if isinstance(value, str) else json.dumps(value)


def projects(corpus):
    package, modules, incomplete = Package("projects"), [], 0
    files = sorted(path for path in (corpus / "corpus").rglob("*") if path.suffix in (".xml", ".btproj"))
    for n, file in enumerate(files):
        project = corpus / "corpus" / file.relative_to(corpus / "corpus").parts[0]
        is_imported, said = package.add(f"file{n}", file, file.parent, project)
        errors = [line for line in said.splitlines() if ": warning: " not in line]
        if is_imported:
            modules.append(f"file{n}")
        elif all(re.search(r":\d+: error: there is no tree `", line) for line in errors):
            incomplete += 1
        else:
            assert all(re.search(r":\d+: error: ", line) for line in errors), said
            print(f"refused: {said}")
    package.check(modules)
    assert len(modules) >= 0.95 * (len(files) - incomplete) > 0
    print(f"{len(modules)} of {len(files)} files import and compile; {incomplete} lack a subtree")


def nav2(corpus):
    package, project = Package("nav2"), corpus / "corpus/navigation2"
    tree = project / "nav2_bt_navigator/behavior_trees/navigate_to_pose_w_replanning_and_recovery.xml"
    is_imported, said = package.add("nav2", tree, project, nodes="nav2_nodes.rs")
    assert is_imported, said
    package.write("robot.rs", (ROOT / "examples/nav2/robot.rs").read_text())
    package.cargo("run", (HERE / "nav2_main.rs").read_text())
    print("Nav2's default tree drives the robot")


def snapshots(_):
    """What the importer's tests record must compile. `bt-import/tests/library/cases.rs` has the format."""
    folder, package = ROOT / "bt-import/tests/cases", Package("cases")
    assert package.add("layout", folder / "layout.xml")[0]
    modules = ["layout"]
    for path in sorted(folder.glob("*.txt")):
        for number, case in enumerate(path.read_text().splitlines(), 1):
            if case.startswith("<"):
                whole = r'<root BTCPP_format="4"><BehaviorTree ID="Main">\1</BehaviorTree>\2</root>'
                xml = re.sub(r"^(?!<root)(.*?)((?:<BehaviorTree|<TreeNodesModel).*|$)", whole, case)
                module = f"{path.stem}_line_{number}"
                if package.add(module, package.write(f"{module}.xml", xml), folder / "model.xml")[0]:
                    modules.append(module)
    package.check(modules)
    assert len(modules) > 1
    print(f"{len(modules)} recorded cases compile")


def generated(_):
    """The import must foresee whatever the macro's checks refuse, and write only well-typed scripts."""
    package, modules, seed = Package("generated"), [], int(os.environ.get("BT_SEED", 0))
    for n in range(RANDOM_FILES):
        xml = package.write(f"file{n}.xml", random_trees.file(random.Random(f"{seed} {n}")))
        if package.add(f"file{n}", xml)[0]:
            modules.append(f"file{n}")
    package.check(modules)
    assert len(modules) >= RANDOM_FILES / 2
    print(f"{len(modules)} of {RANDOM_FILES} random files import, and all of those compile")


if __name__ == "__main__":
    corpus, chosen = Path(sys.argv[1]).resolve(), sys.argv[2:]
    for part in [recordings, snapshots, generated, traces, projects, nav2]:
        if chosen and part.__name__ not in chosen:
            continue
        if part in (recordings, snapshots, generated) or corpus.is_dir():
            start = time.monotonic()
            part(corpus)
            print(f"  in {time.monotonic() - start:.0f} s", flush=True)
        else:
            print(f"{part.__name__}: left out, since there is no corpus at {corpus}")
