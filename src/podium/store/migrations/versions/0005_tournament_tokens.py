"""Tokens that show one tournament and nothing else."""

from alembic import op
from sqlalchemy import Column, Integer

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("tokens", Column("tournament", Integer))
