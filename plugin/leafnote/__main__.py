from leafnote.entry import main

main()
