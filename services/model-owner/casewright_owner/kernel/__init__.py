"""What every feature is built on: access, the unit of work, the two logs, timers, the database."""
