# Every key is optional. README.md in this folder lists the keys and their defaults.
language: en
