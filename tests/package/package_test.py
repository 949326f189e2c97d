"""Each way of getting toonbench runs the built-in suite and a user's suite, from outside the checkout."""

import unittest
from pathlib import Path

from project import BUILD, SOURCE, Project


class Packages(Project):
    def assert_works(self, program, data):
        self.assertIn("4 passed, 0 failed", self.call(program, "check"))
        Path("part.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        Path("model.toml").write_text(Path("suite.toml").read_text().replace('"teapot"', '"part.obj"'))
        self.call(program, "accept", "model.toml")
        self.call(program, "check", "builtin", "--filter", "*/teapot")
        self.assertIn("RADV", self.call(program, "cost"))
        # Proves that it reads its own copy of the suite, not the checkout's.
        (data / "references/floor/cube.png").unlink()
        self.call(program, "check", "builtin", "--filter", "floor/cube", status=1)

    def pack(self, generator, pattern):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", self.folder)
        return next(self.folder.glob(pattern))

    def configure(self, how, *options):
        Path("CMakeLists.txt").write_text(
            f"cmake_minimum_required(VERSION 3.25)\nproject(game NONE)\nenable_testing()\n{how}\ntoonbench_add_suite(toon suite.toml)\n")
        self.call("cmake", "-G", "Ninja", "-B", "build", *options)
        self.call("cmake", "--build", "build")
        self.assertIn("0 tests failed out of 4", self.call("ctest", "--test-dir", "build"))

    def test_deb_and_its_cmake_package(self):
        package = self.pack("DEB", "*.deb")
        self.assertRegex(self.call("dpkg-deb", "--field", package, "Depends"), "libassimp.*libglfw")
        self.call("dpkg-deb", "--extract", package, "root")
        self.assertFalse(Path("root/usr/lib/toonbench").exists())
        self.configure("find_package(toonbench REQUIRED)", f"-DCMAKE_PREFIX_PATH={self.folder}/root/usr")
        self.assert_works("root/usr/bin/toonbench", Path("root/usr/share/toonbench"))
        self.edit("suite.toml", "levels = 3", "levels = 4")
        self.assertIn("toon/toon/teapot (Failed)", self.call("ctest", "--test-dir", "build", status=8))

    def test_archive_carries_its_libraries_but_no_driver(self):
        Path("moved here").mkdir()
        self.call("tar", "-xf", self.pack("TGZ", "*.tar.gz"), "-C", "moved here", "--strip-components=1")
        self.assertRegex(self.call("ldd", "moved here/bin/toonbench-render"), "libglfw.* => .*/moved here/")
        carried = " ".join(file.name for file in Path("moved here/lib/toonbench").iterdir())
        self.assertIn("libassimp", carried)
        self.assertNotRegex(carried, r"libE?GL\.|LLVM|libstdc")
        self.assert_works("moved here/bin/toonbench", Path("moved here/share/toonbench"))

    @unittest.skipUnless((SOURCE / ".git").exists(), "needs a git checkout")
    def test_fetch_content(self):
        commit = self.call("git", "-C", SOURCE, "rev-parse", "HEAD").strip()
        self.configure(f"include(FetchContent)\nFetchContent_Declare(toonbench GIT_REPOSITORY {SOURCE.as_uri()} GIT_TAG {commit})\n"
                       "FetchContent_MakeAvailable(toonbench)")
        self.assert_works("build/_deps/toonbench-build/toonbench", Path("build/_deps/toonbench-src"))


unittest.main()
