# 与宿主有关的文字：注册、移除和检查钩子。

not_private: '{{ file }}：这个文件已被 git 跟踪或会出现在 git status 里，写进去就不是私有的了，所以没有改动。可以改为对你的所有项目注册：`{{ leafnote }} init --private --host {{ host }} --scope user`。'
