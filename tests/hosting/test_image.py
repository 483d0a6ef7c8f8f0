import tomllib

from tests.processes import ROOT


def test_the_image_is_given_every_folder_of_the_wheel():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    folders = project["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
    let_in = (ROOT / "deploy/Dockerfile.dockerignore").read_text().splitlines()
    assert [folder for folder in folders if f"!{folder}" not in let_in] == []
