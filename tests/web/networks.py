"""Two network namespaces of the test's own, with a cable between them and no way out."""

import shutil
import subprocess
from contextlib import ExitStack, contextmanager

from tests.needs import need

COMPUTER, PHONE = "192.168.77.1", "192.168.77.2"
OWN_NETWORK = ["unshare", "--user", "--map-root-user", "--net"]
IP = shutil.which("ip") or shutil.which("ip", path="/usr/sbin:/sbin")


@contextmanager
def home_network():
    """Gives what to put before a command to run it on the computer, and on the phone."""
    need(IP and shutil.which("unshare"), "iproute2 or util-linux is not installed.")
    allowed = subprocess.run([*OWN_NETWORK, "true"], check=False).returncode == 0
    need(allowed, "This system allows no network namespaces.")
    with ExitStack() as stack:
        computer = _inside(_holder(stack, OWN_NETWORK))
        phone_id = _holder(stack, [*computer, "unshare", "--net"])
        phone = _inside(phone_id)
        _ip(computer, f"link add wifi type veth peer name wifi netns {phone_id}")
        for device, address in ((computer, COMPUTER), (phone, PHONE)):
            for words in (
                f"address add {address}/24 dev wifi",
                "link set wifi up",
                "link set lo up",
            ):
                _ip(device, words)
        yield computer, phone


def _holder(stack, prefix):
    """A namespace lasts as long as a process in it, and `cat` as long as its input."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = stack.enter_context(subprocess.Popen([*prefix, "sh", "-c", "echo; cat"], **pipes))
    assert process.stdout.readline()
    return process.pid


def _inside(process_id):
    return ["nsenter", f"--target={process_id}", "--user", "--net", "--preserve-credentials"]


def _ip(device, words):
    subprocess.run([*device, IP, *words.split()], check=True)
