"""Phones and relays on loopback, which read notices as real ones do."""

import json
import os
from base64 import urlsafe_b64encode

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from standardwebhooks import Webhook

from tests.ops.processes import eventually
from tests.store.vocabulary import earlier


def encoded(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


class Device:
    def __init__(self, receiver):
        self.receiver = receiver

    @property
    def notices(self):
        return [self.read(request) for request in self.receiver.requests]

    async def has(self, count):
        await self.receiver.has(count)
        return self.notices


class Phone(Device):
    def __init__(self, receiver):
        super().__init__(receiver)
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.public = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    @property
    def subscription(self):
        keys = {"p256dh": encoded(self.public), "auth": encoded(self.auth)}
        return {"endpoint": self.receiver.url, "expirationTime": None, "keys": keys}

    async def of(self, user):
        self.id = (await user.post("/v1/me/push-subscriptions", self.subscription))["id"]
        return self

    def read(self, request):
        return json.loads(http_ece.decrypt(request.body, private_key=self.key, auth_secret=self.auth))


class Relay(Device):
    async def of(self, user):
        made = await user.post("/v1/me/webhooks", {"url": self.receiver.url})
        self.id, self.secret = made["id"], made["secret"]
        return self

    def read(self, request):
        return Webhook(self.secret).verify(request.body, request.headers)


async def all_sent(sql, party):
    """Until every subscribed user whom the table awaits has been seen to, and nothing is left to send."""
    pending = """
    SELECT EXISTS (
        SELECT 1 FROM tables t JOIN members m ON m.table_id = t.id AND t.awaited ? m.user_id
        LEFT JOIN turns u ON u.table_id = t.id AND u.user_id = m.user_id
        WHERE t.id = $1 AND m.user_id = ANY($2)
            AND (u.head IS DISTINCT FROM t.seq OR u.due_at < now() + interval '1 minute')
    )"""

    async def done():
        subscribed = await sql.fetchval("SELECT array_agg(user_id) FROM notice_targets")
        return not (
            await sql.fetchval(pending, party.id, subscribed)
            or await sql.fetchval("SELECT count(*) FROM notices WHERE table_id = $1", party.id)
        )

    await eventually(done)


async def let_time_pass(sql, party, hours):
    """Servers take the changed times for a restored log, and load the table again."""
    await sql.execute(f"""
        UPDATE events SET at = {earlier("at", f"{hours} hours")} WHERE table_id = '{party.id}';
        UPDATE turns SET due_at = {earlier("due_at", f"{hours} hours")} WHERE table_id = '{party.id}'""")
