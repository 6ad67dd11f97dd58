"""REST, live events, sign-in and the browser app."""
