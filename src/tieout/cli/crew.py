"""kickoff and demo."""

import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from tieout.api import Desk
from tieout.cli import DEMO_REQUEST
from tieout.cli.history import present
from tieout.cli.trail import print_event
from tieout.settings import SAMPLE_PRICES, home


def kickoff(args: Namespace) -> int:
    desk = Desk(args.desk, model=args.model, data=args.data, as_of=args.as_of, offline=args.offline)
    if args.out:  # a folder that cannot be made should stop the run before it costs anything
        Path(args.out).mkdir(parents=True, exist_ok=True)
    run = desk.kickoff(
        args.request, crew=args.crew, inputs=dict(args.input), on_event=partial(print_event, stderr=True)
    )
    print(file=sys.stderr)
    return present(run, args.json, args.out or home() / "reports" / run.id)


def demo(args: Namespace) -> int:
    fixed = {
        "request": DEMO_REQUEST,
        "data": [SAMPLE_PRICES],
        "offline": True,
        "as_of": None,
        "crew": "default",
        "input": [],
    }
    return kickoff(Namespace(**vars(args), **fixed))
