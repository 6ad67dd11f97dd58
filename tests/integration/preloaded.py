"""What `forked.py` imports once. Nothing here may read the environment while it is imported."""

# ruff: noqa: F401

import tests.integration.cheap_passwords.sitecustomize  # isort: skip

import httpx
import psycopg
import uvicorn

import casewright.main
import casewright_ai.service
import casewright_gate.service
import casewright_materializer.service
import casewright_mcp.app
import casewright_owner.service
import casewright_review.service
import casewright_web.app
import casewright_wire.nats
