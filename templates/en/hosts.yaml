# What is said about the hosts: registering, removing and checking their hooks.

not_private: '{{ file }}: git tracks or shows this file, so hooks in it would not be private. It was left alone. Register them for all of your projects instead: `{{ leafnote }} init --private --host {{ host }} --scope user`.'
