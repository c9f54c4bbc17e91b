"""Stopping before the disk is full, while there is room to finish what was begun."""

import shutil

from django.conf import settings


def is_full() -> bool:
    return shutil.disk_usage(settings.DATA_DIR).free < _reserve_mb() * 1_000_000


def full_message() -> str:
    return (
        f"The disk of {settings.DATA_DIR} is full: it has under {_reserve_mb()} MB free."
        " Nothing more is fetched until there is room. Nothing is lost."
    )


def _reserve_mb() -> int:
    return max(settings.DISK_RESERVE_MB, 1)  # with none at all, a full disk would go unnoticed
