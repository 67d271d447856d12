"""The routes of records, reviews, puzzles and the solver."""

from fastapi import APIRouter

router = APIRouter(prefix="/api")
