from p8git.cli import main

raise SystemExit(main())
