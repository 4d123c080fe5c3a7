# 所有配置项都是可选的，完整列表和默认值见本目录的 README.md。
language: {{ language }}
