"""A documentation site, translated into a tree for each language."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from diglot.core.session import window
from support.jobs import asked
from support.server import to_chinese

TREES = "i18n/{lang}/"
PAGES = {
    "index.md": "# Welcome\n\nRead the [first steps](guide/setup.md#first-steps) with care.\n\n"
    "The ferry waits for 30 minutes.\n\n![A small boat](img/boat.svg)\n",
    "guide/setup.md": "# Setting up\n\n## First steps\n\n"
    "Go back [home][home], or [up](#setting-up).\n\n[home]: ../index.md#welcome\n",
    "api.md": "```python\nimport ferry\n```\n",
    "img/boat.svg": "<svg/>",
}


@pytest.fixture
def docs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in PAGES.items():
        (path := tmp_path / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    return tmp_path / "docs"


@pytest.fixture
def translate(run, docs, home, server):
    def call(*more, fresh=False, output=TREES):
        if fresh:
            shutil.rmtree(home)
            more += ("--existing", output)
        server.requests.clear()
        return run("docs", "--no-brief", "-o", output, *more)

    return call


def page(name, language="zh-CN"):
    return Path("i18n", language, name).read_text("utf-8")


def rewrite(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


@pytest.mark.parametrize("open_jobs", [2, 48])
def test_mkdocs_builds_the_tree_in_strict_mode(translate, tmp_path, monkeypatch, open_jobs):
    monkeypatch.setattr(window, "FEWEST_JOBS", open_jobs)
    monkeypatch.setattr(window, "_JOBS_A_REQUEST", 0)
    config = "site_name: Ferry\ndocs_dir: i18n/zh-CN\nvalidation: {anchors: warn}\n"
    (tmp_path / "mkdocs.yml").write_text(config + "nav: [index.md, api.md, guide/setup.md]\n")
    assert translate("--to", "zh-CN,zh-TW").code == 0
    assert "(guide/setup.md#_2)" in page("index.md", "zh-TW")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict"]
    built = subprocess.run(command, capture_output=True, text=True, check=False)
    assert built.returncode == 0, built.stderr


def test_links_follow_a_heading_that_changes(translate, docs, tmp_path):
    (tmp_path / "NOTICE.md").write_text("Notice")
    rewrite(docs / "index.md", "with care", "and the [notice](../NOTICE.md)")
    assert translate().code == 0
    assert "(../../NOTICE.md)" in page("index.md")
    assert f"../index.md#{to_chinese('Welcome')}" in page("guide/setup.md")
    old = page("guide/setup.md").split("## ")[1].split("\n")[0]
    rewrite(tmp_path / "i18n/zh-CN/guide/setup.md", f"## {old}", "## 第一步")
    assert translate(fresh=True).code == 0
    assert "(guide/setup.md#第一步)" in page("index.md")


def test_a_fresh_runner_pays_only_for_what_changed(translate, docs, server, tmp_path):
    translate()
    assert (translate(fresh=True).code, asked(server)) == (0, [])
    rewrite(tmp_path / "i18n/zh-CN/index.md", to_chinese("Welcome"), "欢迎")
    rewrite(docs / "index.md", "30 minutes", "30 hours")
    assert (translate(fresh=True).code, asked(server)) == (0, [[3]])
    assert page("index.md").startswith("# 欢迎\n")


def test_a_page_that_was_restructured_is_not_replaced_or_trusted(translate, docs, server, tmp_path):
    translate()
    rewrite(tmp_path / "i18n/zh-CN/index.md", "\n\n![", "\n\n```\nlocal\n```\n\n![")
    rewrite(docs / "index.md", "30 minutes", "30 hours")
    assert translate(fresh=True).code == 1
    assert "local" in page("index.md")
    assert (translate("--overwrite").code, asked(server)) == (0, [[3]])


def test_translations_among_the_sources_are_no_sources(translate, docs, server):
    translate(output="docs/{lang}/")
    assert (translate(fresh=True, output="docs/{lang}/").code, asked(server)) == (0, [])
    assert not (docs / "zh-CN/zh-CN").exists()


def test_a_copy_follows_its_source_until_it_is_localised(translate, docs, tmp_path):
    assert "Complete and written: 2 of 2" in translate().out
    (docs / "img/boat.svg").write_text("<svg>new</svg>")
    (docs / "api.md").write_text("```\nnew\n```\n")
    (tmp_path / "i18n/zh-CN/img/boat.svg").write_text("<svg>local</svg>")
    translate(fresh=True)
    assert (page("img/boat.svg"), page("api.md")) == ("<svg>local</svg>", "```\nnew\n```\n")


def test_status_sees_a_new_page_and_a_deleted_one(translate, diglot, docs):
    translate()
    assert diglot("status", "docs", "--strict").code == 0
    (docs / "guide/setup.md").unlink()
    (docs / "news.md").write_text("The harbour has a new pier.\n")
    stale = diglot("status", "docs", "--strict")
    assert stale.code == 3
    assert "news.md has no job" in stale.err
    assert "guide/setup.md, which is gone" in stale.err
    ran = translate()
    assert "guide/setup.md, which is gone" in ran.out + ran.err


def test_an_anchor_is_followed_to_a_page_whose_name_is_numbered(translate, docs):
    (docs / "guide" / "setup.md").rename(docs / "guide" / "01-setup.md")
    rewrite(docs / "index.md", "setup.md#", "setup#")
    assert translate().code == 0
    heading = page("guide/01-setup.md").split("## ")[1].splitlines()[0]
    assert f"(guide/setup#{heading})" in page("index.md")


def test_jekylls_and_a_wikis_links_follow_another_pages_heading(tmp_path, run):
    (tmp_path / "docs/guide").mkdir(parents=True)
    (tmp_path / "docs/setup.md").write_text("# First steps\n")
    links = "Read [this]({% link setup.md %}#first-steps) and [[setup#First steps]] today.\n"
    (tmp_path / "docs/guide/a.md").write_text(links)
    assert run(tmp_path / "docs", "-o", tmp_path / "out/{lang}").code == 0

    heading = (tmp_path / "out/zh-CN/setup.md").read_text("utf-8").strip("# \n")
    page = (tmp_path / "out/zh-CN/guide/a.md").read_text("utf-8")
    assert not heading.isascii()
    assert f"({{% link setup.md %}}#{heading})" in page
    assert f"[[setup#{heading}]]" in page
