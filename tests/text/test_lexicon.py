import shutil
import subprocess
import sys
from pathlib import Path

from leafnote.text import lexicon


def test_common_words_are_more_frequent_in_both_languages():
    zipf = lexicon.frequencies(["the", "telescope", "我们", "库存", "qzxv"])
    assert zipf["the"] > zipf["telescope"]
    assert zipf["我们"] > zipf["库存"]
    assert "qzxv" not in zipf


def test_simplifying_leaves_simplified_text_alone():
    assert lexicon.simplify("為什麼怎麽這麼乾淨") == "为什么怎么这么干净"
    assert lexicon.simplify("为什么怎么这么干净") == "为什么怎么这么干净"


def test_it_is_read_from_any_install_path_and_left_untouched(tmp_path):
    folder = tmp_path / ("my 程序 %41 #1" + "?mode=rw" * (sys.platform != "win32"))
    folder.mkdir()
    shutil.copy(lexicon.PATH, folder)
    shutil.copy(lexicon.__file__, folder)
    script = "import lexicon; print(*lexicon.frequencies(['telescope']))"
    done = subprocess.run([sys.executable, "-B", "-c", script], cwd=folder, capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "telescope"
    assert {path.name for path in folder.iterdir()} == {"lexicon.py", Path(lexicon.PATH).name}
