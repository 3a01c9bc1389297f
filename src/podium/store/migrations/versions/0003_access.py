"""Tokens, the browsers that they signed in, and whether the league is published."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "tokens",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("digest", Text, nullable=False, unique=True),
        Column("role", Text, nullable=False),
        Column("label", Text, nullable=False),
        Column("startup", Boolean, nullable=False),
        Column("created_at", BigInteger, nullable=False),
        Column("created_by", Text, nullable=False),
        Column("revoked_at", BigInteger),
    )
    op.create_table(
        "sign_ins",
        Column("digest", Text, primary_key=True),
        Column("token", Integer, ForeignKey("tokens.id"), nullable=False),
        Column("at", BigInteger, nullable=False),
    )
    op.create_index("sign_ins_by_token", "sign_ins", ["token"])
    op.create_table(
        "site",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("published", Boolean, nullable=False),
    )
