"""This machine: its folders and files, git, and how leafnote is started."""
