from frontend.cli.main import main

main()
