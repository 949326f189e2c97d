"""The manual's commands and examples, run as they stand."""

import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from project import BUILD, SOURCE, TOONBENCH, Project


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", (SOURCE / "docs" / page).read_text(), re.DOTALL | re.MULTILINE)


class Manual(Project):
    def setUp(self):
        super().setUp()
        names = {f"GIT_{who}_{what}": "test" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}
        self.environment = os.environ | names | {"PATH": f"{BUILD}:{os.environ['PATH']}", "HOME": str(self.folder)}

    def shell(self, script, folder=".", **variables):
        return subprocess.run(["bash", "-ec", script], cwd=folder, env=self.environment | variables, capture_output=True, text=True)

    def follow_tutorial(self, steps):
        script = re.sub(r"(?m)^(.*)# exits with (\d)$", r"status=0; \1 || status=$?; test $status = \2", "".join(steps))
        done = self.shell(script)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def test_the_tutorial_goes_red_and_then_green(self):
        output = self.follow_tutorial(blocks("tutorial.md", "sh"))
        self.assertIn(re.search(r"fail: Edges.*?toon.js\n", (SOURCE / "docs/tutorial.md").read_text(), re.DOTALL).group(), output)

    def run_recipe(self, name, clone):
        """The services' own steps are the clone, and moving each shard's folder. Installing is left out."""
        text = (SOURCE / "docs/recipes" / name).read_text()
        steps = [step for step in re.findall(r"(?m)^ +- (?:run: )?((?:toonbench|git|if|cat) .*)$", text)]
        joining = next(i for i, step in enumerate(steps) if step.startswith("toonbench report"))
        shutil.rmtree("job", ignore_errors=True)
        self.assertEqual(self.shell(clone).returncode, 0)
        base = self.shell("git merge-base main change", "game").stdout.strip()
        for shard in "123":
            script = "\n".join(steps[:joining]).replace("${{ matrix.shard }}", shard)
            self.shell(script, "job", CI_NODE_INDEX=shard, CI_NODE_TOTAL="3", CI_MERGE_REQUEST_DIFF_BASE_SHA=base)
            if Path("job/shard").exists():
                Path("job/shard").rename(f"job/shard-{shard}")
        status = self.shell("\n".join(steps[joining:]), "job", GITHUB_STEP_SUMMARY="step.md").returncode
        return status, Path("job/report/summary.md").read_text()

    def test_the_recipes_judge_a_pull_request_by_its_own_change(self):
        self.follow_tutorial(blocks("tutorial.md", "sh")[:3])
        clones = {"github.yml": "git -C game checkout -qB merge main; git -C game merge --no-ff -m merge change; git clone --depth 2 file://$PWD/game job",
                  "gitlab.yml": "git clone -b change game job"}
        self.shell("git branch -M main; git checkout -b change; echo '// a remark' >> toon.js; git commit -am remark; git checkout main;"
                   "sed -i 's/levels = 3/levels = 4/' shader-tests/suite.toml; toonbench accept shader-tests; git commit -am 'main moves on'", "game")
        for name, clone in clones.items():
            status, summary = self.run_recipe(name, clone)
            self.assertEqual(status, 0, summary)
            self.assertIn("2 identical", summary)
        self.shell("git checkout change; sed -i 's/+ 0.5;/+ ;/' toon.js; git commit -am broken", "game")
        for name, clone in clones.items():
            status, summary = self.run_recipe(name, clone)
            self.assertEqual(status, 1, summary)
            self.assertIn("Changed: toon.js", summary)

    def test_the_character_examples_draw(self):
        first, worked, lights = blocks("characters.md", "toml")
        Path("hero.vrm").write_bytes(Path("/usr/share/assimp/models/glTF2/BoxTextured-glTF-Binary/BoxTextured.glb").read_bytes())
        for suite, count in ((first, 1), (worked, 3), (lights + first + blocks("undefined.md", "toml")[0], 1)):
            Path("suite.toml").write_text(suite)
            self.assertIn(f"{count} passed", self.call(TOONBENCH, "accept", "--size", "64x64"))


unittest.main()
