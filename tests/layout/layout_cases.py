"""The rules of the source tree's layout. The argument is the build folder."""
import json
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(sys.argv.pop(1))
MOST_MODULES = 22
COMMENT_OR_LITERAL = re.compile(r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""", re.S)
PORTABLE_HEADER = re.compile(
    r"(assert|ctype|errno|float|inttypes|limits|math|std[a-z]+|strings?|time|immintrin|arm_neon"
    r"|uv|mbedtls/\w+|psa/crypto|SDL|GLFW/\w+|epoxy/\w+|cglm/[\w/]+|curl/\w+|cJSON|cpl_\w+|gdal|ogr_\w+|libdeflate|png|sqlite3|stb_\w+|xxhash|zint|zstd)\.h")

FILES = {path.relative_to(ROOT): path.read_text(encoding="utf-8")
         for top in ("src", "tools") for path in sorted((ROOT / top).rglob("*.[ch]"))}


def module_of(path):
    return path.with_suffix("")


def types_defined_in(text):
    """Tags that have a body, and the names of typedefs that do not just repeat a tag."""
    code = COMMENT_OR_LITERAL.sub("", text)
    names = set(re.findall(r"\b(?:struct|union|enum)\s+(\w+)\s*\{", code))
    for start in re.finditer(r"\btypedef\b", code):
        rest = code[start.end():]
        while re.match(r"[^;]*?\{", rest):
            rest = re.sub(r"\{[^{}]*\}", " ", rest, count=1)
        declaration = rest[:rest.index(";")].split("__attribute__")[0].strip()
        if not re.fullmatch(r"struct (\w+) \1", declaration):
            names.add(re.search(r"(\w+)\)?\s*(?:\((?!\*)|\[|$)", declaration)[1])
    return names


def included_modules():
    graph = defaultdict(set)
    for path, text in FILES.items():
        for name in re.findall(r'^#\s*include "(.*)"', text, re.M):
            for header in (path.parent / name, "src" / Path(name)):
                if header in FILES and module_of(header) != module_of(path):
                    graph[module_of(path)].add(module_of(header))
    return graph


def circles_in(graph):
    circles, seen = [], set()

    def visit(module, trail):
        if module in trail:
            circles.append(" > ".join(map(str, trail[trail.index(module):] + [module])))
        elif module not in seen:
            seen.add(module)
            for other in sorted(graph.get(module, ())):
                visit(other, trail + [module])

    for module in sorted(graph):
        visit(module, [])
    return circles


def compile_as(folder, code):
    """Compiles `code` with the flags of a file in that folder. Returns the errors, or None if it compiles."""
    commands = json.loads((BUILD / "compile_commands.json").read_text(encoding="utf-8"))
    entry = next(entry for entry in commands if ROOT / folder == Path(entry["file"]).resolve().parent
                 and "moonhaul-builtin" not in entry["command"])
    words = shlex.split(entry["command"])
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "trial.c")
        source.write_text(code + "\n", encoding="utf-8")
        result = subprocess.run(words[:words.index("-o")] + ["-fsyntax-only", source], cwd=entry["directory"],
                                capture_output=True, text=True, check=False)
    return result.stderr if result.returncode else None


class Tree(unittest.TestCase):
    def assert_none(self, faults):
        self.assertFalse(bool(faults), "\n" + "\n".join(faults))

    def test_no_folder_is_crowded(self):
        modules = defaultdict(set)
        for path in FILES:
            modules[path.parent].add(path.stem)
        self.assert_none([f"{folder}: {len(names)} modules"
                          for folder, names in modules.items() if len(names) > MOST_MODULES])

    def test_no_two_types_share_a_name(self):
        places = defaultdict(list)
        for path, text in FILES.items():
            if path.parent == Path("src/os/windows"):  # stands in for src/os/posix, and has its types
                continue
            for name in types_defined_in(text):
                places[name].append(str(path))
        self.assertEqual(places["Vec3"], ["src/math/vec3.h"])
        self.assertEqual(places["Pool"], ["src/base/pool.c"])
        self.assertEqual(places["PoolLoop"], ["src/base/pool.h"])
        self.assert_none([f"{name}: {' '.join(paths)}" for name, paths in sorted(places.items()) if len(paths) > 1])

    def test_no_modules_include_each_other(self):
        self.assertEqual(circles_in({"a": "b", "b": "cd", "c": "a"}), ["a > b > c > a"])
        graph = included_modules()
        self.assertIn(Path("src/os/thread"), graph[Path("src/base/pool")])
        self.assert_none(circles_in(graph))

    def test_only_os_includes_system_headers(self):
        self.assert_none([f"{path}: {name}" for path, text in FILES.items() if Path("src/os") not in path.parents
                          for name in re.findall(r"^#\s*include <(.*)>", text, re.M)
                          if not PORTABLE_HEADER.fullmatch(name)])


class Build(unittest.TestCase):
    def assert_refused(self, folder, code, cause):
        self.assertIn(cause, compile_as(folder, code) or "")

    def test_a_library_sees_those_that_it_uses_and_no_others(self):
        self.assertIsNone(compile_as("src/sim", '#include "planet/geo.h"'))
        header = next(path for path in FILES if path.suffix == ".h" and Path("src/view") in path.parents)
        self.assert_refused("src/sim", f'#include "{header.relative_to("src")}"', header.name)

    def test_a_private_header_is_seen_only_inside(self):
        code = '#include "terrain/pack/vfs.h"'
        self.assertIsNone(compile_as("src/terrain", code))
        self.assert_refused("src/sim", code, "vfs.h")

    def test_only_os_reaches_the_system(self):
        header = "#include <unistd.h>"
        call = '#include <stdlib.h>\nchar *real(void) { return realpath(".", NULL); }'
        self.assertIsNone(compile_as("src/os", header + "\n" + call))
        self.assert_refused("src/base", header, "only src/os may include unistd.h")
        self.assert_refused("src/base", call, "realpath")


unittest.main()
