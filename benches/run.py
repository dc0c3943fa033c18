#!/usr/bin/env python3
"""Times whole walkplot processes beside peers in Python and C++, and prints each target with its ratio.

Commands that are compared take turns, so that a noisy machine slows them alike. Times are
medians, and memory is the peak resident set as GNU time reports it.
"""

import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FILM = "--steps 100000 --scale 3 --line-width 1"
# The C++ peer's name for each rule, its flags, and the steps to race over.
RACES = [
    ("divisors", "--walk A346429 out.png", 10**8),
    ("alternating", "--where 'isprime(n)!=isprime(cur)'", 10**6),
    ("coprime", "--where 'gcd(n,cur)==1'", 3 * 10**6),
    ("sums", "--where 'isprime(n+cur)'", 3 * 10**6),
    ("yellowstone", "--moves lowest --start 1,2,3 --where 'gcd(n,prev)>1 && gcd(n,cur)==1'", 10**5),
    ("ekg", "--moves lowest --start 1,2 --where 'gcd(n,cur)>1'", 3 * 10**6),
    ("digits", "--where 'sumdigits(n)%3!=cur%3 || n%7==0'", 3 * 10**6),
]
# The same for fillings, with their squares.
FILLINGS = [
    ("queens", "--fill 1 --where '!contains(around(queen), value)'", 10**6),
    ("kings", "--fill 0 --where '!contains(around(king), value)'", 10**7),
    ("sums", "--fill 0 --where '!seen([value + a | a <- around(wazir)])'", 40_000),
    ("factors", "--fill 2 --where '!seen(value) && vecprod([gcd(a, value) > 1 | a <- around(king)])'", 20_000),
]
# The same for rules of every other kind, with the names that they have in kinds.cpp.
KINDS = [
    ("rivals", "--place knight --walkers 2", 30 * 10**6),
    ("ant", "--turn 'if(cur_visits % 3 == 2, 1, -1)'", 30 * 10**6),
    ("visits", "--moves knight --max-visits any --rank visits", 5 * 10**6),
    ("back", "--moves knight --stuck back", 20 * 10**6),
    ("team", "--moves knight --stuck back --walkers 4", 5 * 10**6),
    ("divisors", "--moves king --stuck back --rank 'numdiv(n)'", 5 * 10**6),
    ("central", "--moves knight --stuck back --rank 'x^2+y^2'", 5 * 10**6),
    (
        "recaman",
        "--first 0 --moves 'to(cur - step, cur + step)' --max-visits any --where 'n > cur || !visits'",
        10 * 10**6,
    ),
    ("pairs", "--where 'numdiv(n+cur)%3==0'", 2 * 10**6),
    ("sigma", "--where 'sigma(n)%3!=sigma(cur)%3'", 3 * 10**6),
    ("shared", "--where '#setintersect(Set(digits(n)),Set(digits(cur)))%2'", 10**6),
    ("differences", "--moves lowest --where '!seen(abs(n-cur))'", 30_000),
    ("twice", "--fill 1 --where '#holders < 2 && !contains(around(king), value)'", 5 * 10**6),
    ("apart", "--fill 1 --where 'vecprod([abs(value - a) > 1 | a <- around(rook)])'", 500_000),
]
# Further rules of those kinds, which show whether the engine's strategies are general.
FURTHER_KINDS = [
    ("zebras", "--place zebra --walkers 3", 20 * 10**6),
    ("turmite", "--turn 'if(cur_visits % 4 < 2, 1, -1)'", 30 * 10**6),
    ("taxicab", "--moves zebra --stuck back --rank 'abs(x)+abs(y)'", 5 * 10**6),
    ("products", "--where 'sumdigits(n*cur)%2==1'", 2 * 10**6),
    ("primes", "--moves lowest --where 'isprime(n+cur)'", 2 * 10**6),
    ("thrice", "--fill 1 --where '#holders < 3 && !contains(around(knight), value)'", 5 * 10**6),
]
# Single runs of a short race differ by a third, so its median needs more of them.
SHORT_RACE_REPEATS = 4
# Rules that leave ever more squares behind, each in two spellings.
LEAVING_BEHIND = [
    "--moves lowest --start 1,2,3 --where 'gcd(n,prev)>1 && gcd(n,cur)==1'",
    "--moves lowest --start 1,2,3 --where 'gcd(cur,n)<2 && !(1==gcd(prev,n))'",
    "--moves innermost --start 1,2 --where 'gcd(n,cur)>1'",
    "--moves innermost --start 1,2 --where '1!=gcd(cur,n)'",
    "--moves lowest --where 'isprime(n)!=isprime(cur)'",
    "--moves lowest --where 'isprime(cur)+(numdiv(n)==2)==1'",
]
# Rules that are slow for a plain program. Each group may take so many times `--steps 10M out.png`, and so many MiB.
CLIFFS = [
    (1, 100, ["--turn 1 out.png", "--board hex --turn 1 --forward 9 out.png"]),
    (1, 100, ["--moves knight --max-visits any out.png"]),
    (
        2,
        100,
        [
            "--place knight --walkers 2 --where 'n>cur' --steps 1M",
            "--place 'camel; king' --where '!(cur-n>=0)' --steps 1M",
        ],
    ),
    (3, 100, ["--turn 0 --forward 100 --steps 1M", "--moves 'leaper(0,900)' --rank -x --steps 500k"]),
    (3, 100, ["--moves 'circle(step^2)' --steps 100k", "--board hex --moves 'circle(step*step)' --steps 100k"]),
]
# Long fillings and placements, each with how many times `--steps 10M out.png` it may take.
LONG_CELLS = [
    ("--walk A366353 --squares 50k", 3),
    ("--walk A307834 --squares 200k", 6),
    ("--walk A355314 --squares 200k", 6),
    ("--place knight --walkers 1000 --steps 100k", 3),
    ("--place queen --walkers 2 --steps 10k --mark 'attacked(1)' out.png", 2),
]
COPRIME_PLACEMENTS = [
    "--place knight --walkers 2 --where 'gcd(n,cur)==1'",
    "--place 'zebra; king' --where 'gcd(cur,n)<2'",
]
RECORDER = """#!/bin/sh
[ "$2" = -encoders ] && exit
printf '%s\\n' "$@" > arguments
cat > frames.raw
echo > "$(tail -n 1 arguments)"
"""


@dataclass
class Cost:
    seconds: float
    mebibytes: float


@dataclass
class Bench:
    folder: Path
    peer_script: Path
    peer_source: Path
    filling_source: Path
    kinds_source: Path
    runs: int
    is_long: bool
    missed: int = 0

    def walkplot(self, flags: str) -> list[str]:
        return [str(ROOT / "target/release/walkplot"), *shlex.split(flags), "--quiet"]

    def peer(self, arguments: str) -> list[str]:
        return [sys.executable, str(self.peer_script), *arguments.split()]

    def once(self, command: list[str]) -> Cost:
        peak = self.folder / "peak"
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(self.folder)}
        timed = ["time", "-f", "%M", "-o", str(peak), *command]
        start = time.perf_counter()
        subprocess.run(timed, cwd=self.folder, env=environment, check=True, stdout=subprocess.DEVNULL)
        return Cost(time.perf_counter() - start, int(peak.read_text()) / 1024)

    def race(self, *commands: list[str], repeat: int = 1) -> list[Cost]:
        rounds = [[self.once(command) for command in commands] for _ in range(self.runs * repeat)]
        return [
            Cost(statistics.median(cost.seconds for cost in costs), max(cost.mebibytes for cost in costs))
            for costs in zip(*rounds, strict=True)
        ]

    def compiled(self, source: Path) -> str:
        """Builds a peer in C++, and returns the path of its program."""
        program = self.folder / source.stem
        subprocess.run(["g++", "-O2", source, "-o", program], check=True)
        return str(program)

    def size(self, name: str) -> int:
        return (self.folder / name).stat().st_size

    def row(self, job: str, cost: Cost, result: str, target: str, met: bool) -> None:
        self.missed += not met
        cells = [f"`{job}`", f"{cost.seconds:.3g} s", f"{cost.mebibytes:.0f} MiB", result, target]
        print("|", " | ".join(cells), "|" if met else "MISSED |", flush=True)

    def against_peer(self, flags: str, arguments: str, speed: int, mebibytes: int, repeat: int = 1) -> Cost:
        ours, theirs = self.race(self.walkplot(flags), self.peer(arguments), repeat=repeat)
        ratio = theirs.seconds / ours.seconds
        ours_name, their_name = flags.split()[-1], arguments.split()[3]
        result = f"{ratio:.1f}× as fast as the peer's {theirs.seconds:.3g} s; "
        result += f"{self.size(ours_name):,} bytes to its {self.size(their_name):,}"
        self.row(flags, ours, result, f"{speed}×, {mebibytes} MiB", ratio >= speed and ours.mebibytes < mebibytes)
        return ours

    def against(self, flags: str, plain: str, most: float, mebibytes: int = 256, repeat: int = 1) -> None:
        ours, theirs = self.race(self.walkplot(flags), self.walkplot(plain), repeat=repeat)
        ratio = ours.seconds / theirs.seconds
        met = ratio <= most and ours.mebibytes < mebibytes
        self.row(flags, ours, f"{ratio:.2f} times `{plain}`", f"{most}, {mebibytes} MiB", met)

    def per_step(self, flags: str, yardstick: float, most: float, mebibytes: int) -> None:
        """`yardstick` is the seconds for one step of the ten-million-step picture."""
        cost = self.once(self.walkplot(f"{flags} facts.json"))
        each = cost.seconds / json.loads((self.folder / "facts.json").read_text())["steps"]
        result = f"{each * 1e9:.1f} ns a step, {each / yardstick:.2f} of that at 10M"
        self.row(
            flags, cost, result, f"{most}, {mebibytes} MiB", each <= most * yardstick and cost.mebibytes < mebibytes
        )


def films(bench: Bench) -> None:
    bench.against_peer(f"{FILM} --frames 200 out.gif", "gif 100000 3 peer.gif 200", 15, 64)
    bench.missed += bench.size("out.gif") > 1.25 * bench.size("peer.gif")
    few, many = bench.race(*(bench.walkplot(f"{FILM} --frames {count} out.gif") for count in (50, 2000)))
    ratio = many.mebibytes / few.mebibytes
    bench.row(f"{FILM} --frames 2000 out.gif", many, f"{ratio:.2f} of the memory for 50 frames", "1.2", ratio <= 1.2)


def moving_films(bench: Bench) -> None:
    flags = "--steps 1M --camera grow --size 1920x1080 out.mp4"
    ours, alone = bench.race(bench.walkplot(flags), ffmpeg_alone(bench, flags))
    ratio = ours.seconds / alone.seconds
    bench.row(flags, ours, f"{ratio:.2f} times ffmpeg's {alone.seconds:.3g} s for its frames", "1.3", ratio <= 1.3)


def ffmpeg_alone(bench: Bench, flags: str) -> list[str]:
    """Runs walkplot once with an ffmpeg that only keeps its input, and returns the real one's command for that."""
    recorder = bench.folder / "ffmpeg"
    recorder.write_text(RECORDER)
    recorder.chmod(0o755)
    environment = {**os.environ, "PATH": f"{bench.folder}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(bench.walkplot(flags), cwd=bench.folder, env=environment, check=True)
    arguments = (bench.folder / "arguments").read_text().splitlines()[:-1]
    return ["ffmpeg", *("frames.raw" if word == "pipe:0" else word for word in arguments), "alone.mp4"]


def rules(bench: Bench) -> None:
    typed = "--where 'numdiv(n) != numdiv(cur)' --steps 10M"
    ours, named = bench.race(bench.walkplot(typed), bench.walkplot("--walk A346429 --steps 10M"))
    ratio = ours.seconds / named.seconds
    bench.row(typed, ours, f"{ratio:.2f} of `--walk A346429`", "1.1", ratio <= 1.1)
    for walk, steps in [("A344325", "1M"), ("A335661", "10M"), ("A330979", "10M")]:
        for output in ["", " out.png"]:
            flags = f"--walk {walk} --steps {steps}{output}"
            hard, easy = bench.race(bench.walkplot(flags), bench.walkplot(f"--steps {steps}{output}"))
            ratio = hard.seconds / easy.seconds
            bench.row(flags, hard, f"{ratio:.1f} times A346429's {easy.seconds:.3g} s", "20", ratio <= 20)
    [runaway] = bench.race(bench.walkplot("--walk A336092 out.png"))
    bench.row("--walk A336092 out.png", runaway, "", "200 MiB", runaway.mebibytes < 200)


def typed_rules(bench: Bench) -> None:
    peer = bench.compiled(bench.peer_source)
    ratios = []
    for name, rule, steps in RACES:
        flags = f"{rule} --steps {steps}"
        command = [peer, name, str(steps)]
        repeat = 1 if "png" in rule else SHORT_RACE_REPEATS
        ours, theirs = bench.race(bench.walkplot(f"{flags} facts.json"), command, repeat=repeat)
        last = json.loads((bench.folder / "facts.json").read_text())["last"]["square"]
        if last != int(subprocess.check_output(command)):
            sys.exit(f"the peer ends on another square under {rule}")
        ratios.append(theirs.seconds / ours.seconds)
        least = 1.5 if "png" in rule else 1.0
        result = f"{ratios[-1]:.1f}× as fast as C++'s {theirs.seconds:.3g} s"
        bench.row(flags, ours, result, f"{least}×", ratios[-1] >= least)
    bench.missed += statistics.median(ratios) < 1.5
    print(f"| The median of those | | | {statistics.median(ratios):.1f}× | 1.5× |")


def race_a_kind(bench: Bench, peer: str, name: str, rule: str, steps: int) -> float:
    """Prints the row for one rule of kinds.cpp, and returns our speed as a multiple of the peer's."""
    flags = f"{rule} --steps {steps}"
    command = [peer, name, str(steps)]
    ours, theirs = bench.race(bench.walkplot(f"{flags} facts.json"), command)
    facts = json.loads((bench.folder / "facts.json").read_text())
    last = facts["last_term"] if "--fill" in rule else facts["last"]["square"]
    if last != int(subprocess.check_output(command)):
        sys.exit(f"the peer has another last term under {rule}")
    ratio = theirs.seconds / ours.seconds
    least = 0.1 if name == "recaman" else 0.3
    bench.row(flags, ours, f"{ratio:.2f}× as fast as C++'s {theirs.seconds:.3g} s", f"{least}×", ratio >= least)
    return ratio


def kinds(bench: Bench) -> None:
    peer = bench.compiled(bench.kinds_source)
    median = statistics.median(race_a_kind(bench, peer, *race) for race in KINDS)
    bench.missed += median < 1
    print(f"| The median of those | | | {median:.2f}× | 1× |")
    flags = "--walk A392177 --squares 16008001 --scale 1 out.png"
    ours, theirs = bench.race(bench.walkplot(flags), [peer, "rivals", "15800000"], repeat=3)
    ratio = ours.seconds / theirs.seconds
    bench.row(flags, ours, f"{ratio:.2f} times C++'s {theirs.seconds:.3g} s with no picture", "1.35", ratio <= 1.35)


def further_kinds(bench: Bench) -> None:
    peer = bench.compiled(bench.kinds_source)
    for race in FURTHER_KINDS:
        race_a_kind(bench, peer, *race)


def long_cells(bench: Bench) -> None:
    for flags, most in LONG_CELLS:
        bench.against(flags, "--steps 10M out.png", most)


def fillings(bench: Bench) -> None:
    peer = bench.compiled(bench.filling_source)
    ratios = []
    for name, rule, squares in FILLINGS:
        flags = f"{rule} --squares {squares}"
        listing = bench.walkplot(f"{flags} --format txt -")
        command = [peer, name, str(squares)]
        if subprocess.check_output(listing).split()[1::2] != subprocess.check_output(command).split():
            sys.exit(f"the peer has other values under {rule}")
        ours, theirs = bench.race(listing, command)
        ratios.append(theirs.seconds / ours.seconds)
        least = 1.0 if name == "kings" else 0.4
        result = f"{ratios[-1]:.1f}× as fast as C++'s {theirs.seconds:.3g} s"
        bench.row(flags, ours, result, f"{least}×", ratios[-1] >= least)
    bench.missed += statistics.median(ratios) < 1
    print(f"| The median of those | | | {statistics.median(ratios):.1f}× | 1× |")
    flags = "--walk A275609 --squares 10M out.png"
    cost = bench.once(bench.walkplot(flags))
    bench.row(flags, cost, "", "256 MiB", cost.mebibytes < 256)
    bench.against("--walk A336830 --terms 10M", "--walk A336830 --terms 1M", 15, 1024)


def resuming(bench: Bench) -> None:
    flags = "--walk A361486 --squares 10000"
    resumed_flags = f"{flags} --resume whole.txt resumed.txt"
    whole, resumed = bench.race(bench.walkplot(f"{flags} whole.txt --force"), bench.walkplot(resumed_flags))
    if (bench.folder / "whole.txt").read_bytes() != (bench.folder / "resumed.txt").read_bytes():
        sys.exit("the resumed run has other terms")
    share = resumed.seconds / whole.seconds
    result = f"{share:.3f} of the {whole.seconds:.3g} s for computing them"
    bench.row(resumed_flags, resumed, result, "0.1", share < 0.1)


def leaving_behind(bench: Bench) -> None:
    for rule in LEAVING_BEHIND:
        many, few = bench.race(*(bench.walkplot(f"{rule} --steps {steps}") for steps in ("300k", "30k")))
        ratio = many.seconds / few.seconds
        result = f"{ratio:.1f} times the same with 30k"
        bench.row(f"{rule} --steps 300k", many, result, "20, 1 s", ratio <= 20 and many.seconds < 1)


def cliffs(bench: Bench) -> None:
    for most, mebibytes, jobs in CLIFFS:
        for flags in jobs:
            bench.against(flags, "--steps 10M out.png", most, mebibytes)
    for rule in COPRIME_PLACEMENTS:
        bench.against(f"{rule} --steps 1M", f"{rule} --steps 100k", 15)


def other_kinds(bench: Bench) -> None:
    bench.against("--walk A346429 --steps 10M --records 'dx^2+dy^2'", "--steps 10M", 1.5)
    for walk in ["ant", "A392177"]:
        bench.against(f"--walk {walk} --steps 10M", "--steps 10M", 3)
    for rule in [
        "--moves knight --stuck back --rank crosses",
        "--moves knight --stuck back --rank seen(n+cur)",
        "--turn prime(step)\\\\2",
    ]:
        bench.against(f"{rule} --steps 2M", f"{rule} --steps 200k", 20, 512)


def sweeps(bench: Bench) -> None:
    few = bench.once(bench.walkplot("sweep --let k=1..11000 --moves knight --start k"))
    flags = "sweep --let k=1..110000 --moves knight --start k"
    many = bench.once(bench.walkplot(flags))
    share = many.mebibytes / few.mebibytes
    bench.row(flags, many, f"{share:.2f} of the memory for a tenth of the rows", "1.2", share <= 1.2)


def views(bench: Bench) -> None:
    for flags in [
        "--steps 10M --draw cells --color-by direction",
        "board --where 'isprime(n)' --squares 10M",
        "graph --steps 10M",
    ]:
        bench.against(f"{flags} out.png", "--steps 10M out.png", 2)
    long_steps = "--moves lowest --start 1,2 --where 'gcd(n,cur)>1'"
    bench.against(f"{long_steps} --steps 1M out.png", f"{long_steps} --steps 100k out.png", 15)
    for mark, most in [("n == 44", 1.2), ("isprime(n) && !visits", 2)]:
        bench.against(f"--steps 1M --mark '{mark}' out.png", "--steps 1M out.png", most)
    bench.against("--steps 1M --max-bytes 200kB out.png", "--steps 1M out.png", 8)
    flags = "--steps 1e8 --color-by direction out.png"
    cost = bench.once(bench.walkplot(flags))
    bench.row(flags, cost, "", "1024 MiB", cost.mebibytes < 1024)


def cells(bench: Bench) -> None:
    knights = "--walk A392177 --squares 16008001"
    bench.against(f"{knights} --scale 1 out.png", knights, 1.2, 48, repeat=3)
    for flags, mebibytes in [
        ("board --where 'isprime(n)' --squares 1e9 out.png", 256),
        ("--walk A392177 --steps 1e8 out.png", 256),
    ]:
        cost = bench.once(bench.walkplot(flags))
        bench.row(flags, cost, "", f"{mebibytes} MiB", cost.mebibytes < mebibytes)


def poster(bench: Bench) -> None:
    flags = "--steps 1M --size 40000 out.png"
    cost = bench.once(bench.walkplot(flags))
    check = subprocess.run(["pngcheck", "-q", "out.png"], cwd=bench.folder, check=False)
    result = f"{bench.size('out.png'):,} bytes, which pngcheck {'refuses' if check.returncode else 'reads'}"
    bench.row(flags, cost, result, "256 MiB", cost.mebibytes < 256 and check.returncode == 0)


def stills(bench: Bench) -> None:
    # Single runs of so short a job differ by half, so its median needs more of them.
    bench.against_peer("--steps 1M out.png", "pillow 1000000 4 peer.png", 15, 64, repeat=8)
    ten = bench.against_peer("--steps 10M --scale 2 out.png", "pillow 10000000 2 peer.png", 8, 128)
    bench.per_step("--steps 100M out.png", ten.seconds / 1e7, 1.3, 512)
    if bench.is_long:
        bench.per_step("--steps 1e9 out.png", ten.seconds / 1e7, 1.5, 2048)
        bench.per_step("--walk A323763 --steps all out.png", ten.seconds / 1e7, 0.5, 2048)


def python(bench: Bench) -> None:
    """Races the Python module, which is built and installed into the benchmark's folder."""
    subprocess.run(["maturin", "build", "--release", "--quiet", "--out", bench.folder], cwd=ROOT, check=True)
    subprocess.run([sys.executable, "-m", "venv", bench.folder / "venv"], check=True)
    interpreter = str(bench.folder / "venv/bin/python")
    install = [interpreter, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-index"]
    subprocess.run([*install, *bench.folder.glob("*.whl")], check=True)

    job = 'walkplot.Walk(steps=10**6).save("out.png")'
    script = [interpreter, "-c", f"import walkplot; {job}"]
    ours, command = bench.race(script, bench.walkplot("--steps 1M out.png"), repeat=8)
    ratio = ours.seconds / command.seconds
    bench.row(job, ours, f"{ratio:.2f} times the command's {command.seconds:.3g} s", "1.3", ratio <= 1.3)

    commands = tuple([interpreter, str(ROOT / "benches/knight.py"), way] for way in ("walkplot", "plain"))
    if subprocess.check_output(commands[0]) != subprocess.check_output(commands[1]):
        sys.exit("the plain Python loop has other terms")
    ours, plain = bench.race(*commands)
    ratio = plain.seconds / ours.seconds
    result = f"{ratio:.1f}× as fast as a plain loop's {plain.seconds:.3g} s"
    bench.row('walkplot.Walk(moves="knight", rank=function)', ours, result, "1×", ratio >= 1)


PICTURES = (stills, poster, views, cells, films, moving_films)
ENGINE = (rules, typed_rules, kinds, further_kinds, fillings, long_cells, leaving_behind, cliffs, other_kinds, sweeps)
GROUPS = {group.__name__: group for group in (*PICTURES, *ENGINE, resuming, python)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--long", action="store_true", help="add the two longest walks, which take minutes")
    parser.add_argument("--runs", type=int, default=5, help="runs of each short job")
    parser.add_argument("--peer", type=Path, default=ROOT / "benches/peer.py", help="a script with peer.py's usage")
    parser.add_argument("--cpp", type=Path, default=ROOT / "benches/peer.cpp", help="a program with peer.cpp's usage")
    parser.add_argument("--fill", type=Path, default=ROOT / "benches/fill.cpp", help="a program with fill.cpp's usage")
    parser.add_argument("--kinds", type=Path, default=ROOT / "benches/kinds.cpp", help="one with kinds.cpp's usage")
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS, help="the groups of jobs to run")
    options = parser.parse_args()
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        peers = options.peer.resolve(), options.cpp.resolve(), options.fill.resolve(), options.kinds.resolve()
        bench = Bench(Path(folder), *peers, options.runs, options.long)
        bench.once(bench.peer("pillow 1000 4 warm.png"))
        print("| Job | Time | Memory | Result | Target |\n|---|---|---|---|---|")
        for name in options.only:
            GROUPS[name](bench)
        sys.exit(f"{bench.missed} targets were missed" if bench.missed else 0)


if __name__ == "__main__":
    main()
