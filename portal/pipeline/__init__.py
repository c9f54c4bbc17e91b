"""The Celery tasks that take a batch of responses through the stages."""
