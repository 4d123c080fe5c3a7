import json

from leafnote.hosts.auto_memory import auto_memory_may_be_shared
from support.scratch import Scratch, write


def test_a_folder_name_that_lost_its_letters_may_be_another_projects(tmp_path):
    english, chinese = Scratch(tmp_path / "shop"), Scratch(tmp_path / "商城")
    assert auto_memory_may_be_shared(chinese.project) and not auto_memory_may_be_shared(english.project)
    write(chinese.root / ".claude/settings.local.json", json.dumps({"autoMemoryDirectory": "~/shop-memory"}))
    assert not auto_memory_may_be_shared(chinese.project)
