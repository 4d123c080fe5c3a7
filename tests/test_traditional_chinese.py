"""The templates that the build derives from `templates/zh/`. After a change there, install the package again."""

import re
from pathlib import Path

import pytest

from leafnote.text.languages import BUNDLED, languages, match_language
from leafnote.text.lexicon import simplify
from leafnote.text.wording import Templates
from support.scratch import read, write

ROOT = Path(BUNDLED[0])
REGIONS = ["zh-TW", "zh-HK"]
SIMPLIFIED = set("记项这说时们为个层发会规则笔户启阅")


def texts(language):
    paths = (path for path in (ROOT / language).rglob("*") if path.is_file() and path.name != "capture.yaml")
    return {path.relative_to(ROOT / language): path.read_text("utf-8") for path in paths}


@pytest.mark.parametrize(
    ("folder", "spellings"),
    [
        ("zh-TW", ["zh-tw", "zh_TW.UTF-8", "zh-Hant", "zh-Hant-TW", "Chinese (Traditional)_Taiwan"]),
        ("zh-HK", ["zh-HK", "zh_HK.Big5", "zh-MO", "zh-Hant-HK", "Chinese (Traditional)_Hong Kong SAR"]),
        ("zh", ["zh", "zh-CN", "zh_SG", "zh-Hans-HK", "cn", "Chinese (Simplified)_China"]),
    ],
)
def test_each_spelling_finds_its_variety(folder, spellings):
    assert {match_language(spelled, languages(BUNDLED)) for spelled in spellings} == {folder}


@pytest.mark.parametrize("region", REGIONS)
def test_every_text_is_converted_and_no_command_or_key_changes(region):
    def ascii_parts(language):
        return {path: re.findall("[ -~\n]+", text) for path, text in texts(language).items()}

    assert ascii_parts(region) == ascii_parts("zh")
    assert not SIMPLIFIED.intersection("".join(texts(region).values()))


@pytest.mark.parametrize(
    ("region", "words"), [("zh-TW", "專案 使用者 程式碼 檔案 預設 裡"), ("zh-HK", "項目 用戶 程式碼 檔案 預設 裏")]
)
def test_a_region_has_its_own_words_and_none_of_the_converters_slips(region, words):
    text = "".join(texts(region).values())
    assert [word for word in words.split() if word not in text] == []
    assert re.findall("事即時|天后|髮|隻|併為|許可權|釋出|回撥|智慧體|迴歸", text) == []


@pytest.mark.parametrize(("arguments", "locale"), [(("--lang", "zh-Hant"), "C"), ((), "zh_TW.UTF-8")])
def test_a_project_is_traditional_everywhere(bare, monkeypatch, tmp_path, arguments, locale):
    monkeypatch.setenv("LANG", locale)
    said = [bare.cli("init", *arguments).out, bare.start().context, read(bare.memory / "README.md")]
    said += [bare.cli(*command).out for command in (["status"], ["add", "--help"], ["guide", "remember"])]
    assert all(simplify(text) != text and not SIMPLIFIED.intersection(text) for text in said)
    bare.cli("view", "--output", tmp_path / "page.html")
    page = read(tmp_path / "page.html")
    assert 'lang="zh-TW"' in page and "主題樹" in page and "language: zh-TW" in read(bare.memory / "config.yaml")


def test_a_projects_own_simplified_texts_serve_until_it_has_traditional_ones(tmp_path):
    write(tmp_path / "zh/hooks.yaml", "recalled: 公司记忆\nundated: 没写日期")
    write(tmp_path / "zh-TW/hooks.yaml", "undated: 沒寫日期")
    words = Templates("zh-TW", [str(tmp_path), *BUNDLED])
    assert [words(f"hooks.{key}") for key in ("recalled", "undated")] == ["公司记忆", "沒寫日期"]
    assert "線索詞" in words("hooks.chinese_cues")


@pytest.mark.parametrize("rule", ["記住：以後執行資料庫遷移之前都要先備份。", "這個專案裡時間統一用 UTC"])
def test_a_traditional_rule_is_captured_as_it_was_typed(project, rule):
    project.configure(language="zh-TW")
    _, stop = project.turn(rule)
    [note] = project.notes("private")
    assert "已記下" in stop.message and rule[5:-1] in read(note)
