"""serve and token."""

import logging
import os
import signal
import socket
import sys
from argparse import Namespace
from contextlib import ExitStack
from typing import NoReturn

from tieout.cli.output import print_table
from tieout.errors import RunError
from tieout.server import users
from tieout.threads import abandon

MAX_CONNECTIONS = 2000


def serve(args: Namespace) -> NoReturn:
    import uvicorn

    from tieout.cli.batch import desk_of
    from tieout.jobs import Jobs
    from tieout.server.app import create_app
    from tieout.server.runner import running

    jobs = Jobs(desk_of(args))
    listener = _listen(args.host, args.port)
    log_to_stderr()
    with listener, ExitStack() as stack:
        if os.environ.get("TIEOUT_TEMPORAL"):
            from tieout.workers.client import handing_over

            app = create_app(jobs, stack.enter_context(handing_over(jobs)), args.queue)
        else:
            # The embedded model takes every core by itself, and would be loaded once for each process.
            is_embedded = any(model.is_local for model in jobs.desk.staffing().models.values())
            processes = args.processes or (1 if is_embedded else min(2, os.cpu_count() or 1))
            stack.enter_context(running(jobs, args.parallel or (2 if is_embedded else 100), processes))
            app = create_app(jobs, room=args.queue)
        host = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(
            args.host, f"[{args.host}]" if ":" in args.host else args.host
        )
        url = f"http://{host}:{listener.getsockname()[1]}/"
        if users.everyone():
            print(f"Serving {url}\nFor a new token: tieout token add NAME", flush=True)
        else:
            link = f"{url}#token={users.issue('admin', approver=True)}"
            print(f"Serving {url}\nThis link signs in as admin, and is shown only once:\n\n  {link}\n", flush=True)
        # uvicorn raises the signal again once it has stopped, and the runners must still be ended.
        signal.signal(signal.SIGTERM, lambda *_: None)
        signal.signal(signal.SIGINT, lambda *_: None)
        config = uvicorn.Config(
            app, log_level="warning", ws="none", limit_concurrency=MAX_CONNECTIONS, timeout_graceful_shutdown=1
        )
        uvicorn.Server(config).run([listener])
    abandon(0)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=MAX_CONNECTIONS)
    except (OSError, OverflowError) as error:
        raise RunError(f"Cannot listen on {host}:{port} ({error}). Choose another --port or --host.") from None


def log_to_stderr() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logger = logging.getLogger("tieout")
    logger.handlers, logger.propagate = [handler], False
    logger.setLevel(logging.INFO)


def add_token(args: Namespace) -> int:
    print(users.issue(args.name, approver=args.approver))
    print(f"That is {args.name}'s token. It is shown only once, and replaces any earlier one.", file=sys.stderr)
    return 0


def list_tokens(args: Namespace) -> int:
    print_table(("user", "approver"), ((user.name, "yes" if user.approver else "no") for user in users.everyone()))
    return 0


def remove_token(args: Namespace) -> int:
    users.revoke(args.name)
    return 0
