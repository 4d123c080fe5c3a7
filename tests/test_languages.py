"""Projects in languages that leafnote has no texts for."""

import json

import pytest
import yaml

from leafnote import Memory
from leafnote.recall.excerpt import best_part
from leafnote.text.bridge import mentions
from leafnote.text.languages import BUNDLED, other_language
from leafnote.text.names import name_for
from leafnote.text.query import read_prompt
from leafnote.text.wording import Templates
from support.scratch import Scratch, markdown, read, write

RUSSIAN_NOTE = "Миграции базы запускаем вручную после резервной копии, okapi."
RUSSIAN_PROMPT = "запусти миграцию в базе с резервными копиями"


def setting(scratch):
    return yaml.load(read(scratch.memory / "config.yaml"), yaml.BaseLoader)["language"]


def speaking(scratch, language):
    scratch.configure(language=language, start_budget=0)
    return scratch


def routed(scratch, prompt):
    return {note["name"] for note in scratch.json("route", prompt)["notes"] if note["form"]}


@pytest.mark.parametrize(
    ("given", "stored", "name"),
    [
        ("de", "de", "German"),
        ("pt-BR", "pt-BR", "Portuguese (Brazil)"),
        ("de_AT.UTF-8", "de-AT", "German (Austria)"),
        ("no", "no", "Norwegian"),
    ],
)
def test_any_language_is_stored_and_init_says_once_that_the_wording_is_english(bare, given, stored, name):
    said = bare.cli("init", "--lang", given).out
    assert setting(bare) == stored and name in said and said.count("stay in English") == 1
    assert "stay in English" not in bare.cli("init").out and setting(bare) == stored
    start = bare.start()
    assert f"Write notes and cues in {name}," in start.context and not start.message
    assert bare.json("doctor")["findings"] == []


@pytest.mark.parametrize("given", ["xx", "german", "de-nonsense", "de-", "-br", "und", "../de", "de DE", "日本"])
def test_nonsense_is_refused_before_anything_is_written(bare, given):
    done = bare.cli("init", f"--lang={given}", check=False)
    assert done.code == 1 and "pt-BR" in done.err and not bare.memory.exists()


@pytest.mark.parametrize("tag", ["en", "en-GB", "zh", "zh-TW", "C", ""])
def test_english_and_chinese_are_no_other_language(tag):
    assert other_language(tag) == ("", "")


def test_a_locale_alone_does_not_choose_the_language_of_the_notes(bare, monkeypatch):
    monkeypatch.setenv("LANG", "de_DE.UTF-8")
    bare.cli("init")
    assert setting(bare) == "en" and "German" not in bare.start().context


def test_another_language_does_not_stop_archiving(project):
    project.configure(language="de", caps={"feedback": 1})
    for text in ("Auszahlungen laufen montags.", "Rechnungen werden nummeriert."):
        project.cli("add", text)
    assert len(project.notes()) == 1


def test_one_persons_wording_leaves_the_language_of_the_notes_alone(project, monkeypatch):
    speaking(project, "ru").cli("add", RUSSIAN_NOTE)
    monkeypatch.setenv("LEAFNOTE_LANG", "zh")
    start = project.start().context
    assert "Russian" in start and "中英文各半" not in start and "okapi" in project.ask(RUSSIAN_PROMPT)


@pytest.mark.parametrize("wording", ["en", "zh", "zh-TW"])
def test_the_readers_instructions_gain_one_sentence(wording):
    usual, german = (Templates(wording, BUNDLED)("reader.instructions", language=name) for name in ("", "German"))
    assert german.startswith(usual) and "German" in german and "{" not in usual


def test_the_reader_is_told_the_language(project, home):
    speaking(project, "es").configure("personal", reader="host")
    project.turn("el servidor lo arranco yo")
    assert "in Spanish" in json.loads(project.cli("learn", "--request").out)["instructions"]


@pytest.mark.parametrize(
    ("language", "said", "asked"),
    [
        ("de", "Gebühren", "Gebühr"),
        ("es", "redondean", "redondeamos"),
        ("ru", "миграции", "миграцию"),
        ("nb", "fakturaene", "fakturaer"),
        ("de", "backfills", "backfilling"),
        ("es", "policies", "policy"),
        ("ru", "getUserId", "user"),
        ("uk", "міграції", "міграції"),
    ],
)
def test_forms_of_a_word_match_in_the_projects_language_and_in_english(language, said, asked):
    assert read_prompt(asked, language).telling.keys() & mentions(said, language).keys()


@pytest.mark.parametrize(
    ("language", "prompt"), [("de", "warum"), ("sv", "varför har vi inte det"), ("ja", "その場合は必要です")]
)
def test_function_words_weigh_nothing(language, prompt):
    assert read_prompt(prompt).telling and not read_prompt(prompt, language).telling


@pytest.mark.parametrize(("language", "word"), [("de", "tag"), ("fr", "service")])
def test_an_english_topic_is_no_function_word(language, word):
    assert read_prompt(f"bump the {word}", language).telling == read_prompt(f"bump the {word}").telling


def test_an_english_personal_note_is_recalled(project):
    speaking(project, "de").note("one", "Retry flaky webhooks with backoff, ocelot.", layer="personal")
    assert "ocelot" in project.ask("retrying the flaky webhook")


def test_a_change_of_language_compiles_the_terms_again(project):
    speaking(project, "en").note("one", RUSSIAN_NOTE)
    for language, found in (("en", set()), ("ru", {"one"}), ("en", set())):
        assert routed(speaking(project, language), RUSSIAN_PROMPT) == found


def test_an_edited_and_an_archived_note_keep_their_stems(project):
    path = speaking(project, "ru").note("one", "Пока пусто.\n\n" + "Ничего. " * 100)
    project.start()
    write(path, read(path) + RUSSIAN_NOTE)
    assert [hit["name"] for hit in project.json("search", RUSSIAN_PROMPT)] == ["one"]
    project.cli("archive", "one")
    assert [hit["name"] for hit in project.json("search", RUSSIAN_PROMPT, "--archived")] == ["one"]


def test_two_projects_in_one_process_keep_their_languages(tmp_path):
    memories = []
    for language in ("ru", "en"):
        speaking(scratch := Scratch(tmp_path / language), language).note("one", RUSSIAN_NOTE)
        memories.append(Memory(scratch.root))
    assert ["okapi" in memory.route(RUSSIAN_PROMPT).context for memory in memories * 2] == [True, False] * 2


def test_a_note_is_filed_by_the_stems_of_a_label(project):
    speaking(project, "ru").tree({"ops/db": "Миграция, резервная копия и откат.", "ui/forms": "Формы и кнопки."}, {})
    assert project.json("add", RUSSIAN_NOTE)["leaves"] == ["ops/db"]


def test_a_long_note_is_cut_to_a_word_whose_stem_has_no_accent():
    body = "Hier steht anderes. " * 100 + "Gebühren werden erstattet. " + "Hier steht anderes. " * 100
    assert "Gebühren" in best_part(body, read_prompt("Gebühr", "de").telling, 400, "de")


def test_japanese_has_no_bridge_to_chinese():
    assert "request" in mentions("請求") and "request" not in mentions("請求", "ja")
    assert all(map(str.isascii, mentions("request", "ja"))) and len(mentions("bug", "ja")) > 1


@pytest.mark.parametrize("language", ["ja", "en"])
def test_japanese_notes_call_for_no_chinese_cues(project, language):
    speaking(project, language).cli("add", "請求書の合計は税込みで四捨五入する。")
    assert "Chinese" not in project.start().context


def test_a_japanese_name_has_no_chinese_gloss_or_reading(project):
    assert name_for("手紙はPDFのテンプレートで作る") == "pdf-tenpureto"
    speaking(project, "ja")
    notes = [project.json("add", "請求書合計"), project.json("add", "振込手数料", "--name", "手数料", "--tag", "銀行")]
    assert [(note["name"], note["tags"]) for note in notes] == [("note", ["feedback"]), ("note-2", ["feedback"])]


@pytest.mark.parametrize(("language", "folder"), [("zh-TW", "zh"), ("de", "en")])
def test_a_company_template_serves_a_language_that_it_lacks(bare, tmp_path, language, folder):
    for one in ("en", "zh"):
        fields = {"name": "on-call", "description": "On call", "type": "project", "tags": ["acme"]}
        write(tmp_path / f"acme/{one}/.agent/memory/project/on-call.md", markdown(fields, one))
    bare.cli("init", "--lang", language, "--templates", tmp_path / "acme")
    bare.cli("init", "--update")
    assert bare.json("show", "on-call")["body"].strip() == folder and setting(bare) == language
