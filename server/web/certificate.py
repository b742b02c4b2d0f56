"""The certificate that the table makes for itself. It vouches for no other, and nobody installs it."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from server.store.files import write_whole

FILE_NAME = "https.pem"
_LIFE = timedelta(days=800)  # Apple's systems refuse more than 825
_MARGIN = timedelta(days=2)


def certificate_file(data_dir: Path, names: Iterable[str], addresses: Iterable[str], now: datetime) -> Path:
    """A file with a private key and its certificate. A good one is kept, since phones remember it."""
    path = data_dir / FILE_NAME
    with suppress(FileNotFoundError, ValueError):
        kept = x509.load_pem_x509_certificate(content := path.read_bytes())
        whole = serialization.load_pem_private_key(content, None).public_key() == kept.public_key()
        # One from the future is kept: a Pi without a network wakes up in the past.
        if whole and now + _MARGIN < kept.not_valid_after_utc:
            return path
    write_whole(path, _new_pem(names, addresses, now))
    return path


def _new_pem(names: Iterable[str], addresses: Iterable[str], now: datetime) -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Dice table")])
    hosts: list[x509.GeneralName] = [x509.DNSName(name) for name in sorted(names) if name.isascii()]
    hosts += [x509.IPAddress(ip_address(address)) for address in addresses]
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - _MARGIN)
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName(hosts), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return (private + certificate.public_bytes(pem)).decode()
