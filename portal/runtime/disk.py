"""Stopping before the disk is full, while there is room to finish what was begun."""

import shutil

from django.conf import settings


def is_full() -> bool:
    return shutil.disk_usage(settings.DATA_DIR).free < settings.DISK_RESERVE_MB * 1_000_000


def full_message() -> str:
    return (
        f"The disk of {settings.DATA_DIR} is full: it has under {settings.DISK_RESERVE_MB} MB free."
        " Nothing more is fetched until there is room. Nothing is lost."
    )
