"""PostgreSQL's own error for a full disk, on what would need room: an event, and the health check's try."""

FILL = """
CREATE FUNCTION no_row() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
CREATE TRIGGER no_row BEFORE INSERT ON events EXECUTE FUNCTION no_row();
ALTER FUNCTION generate_series(int, int) RENAME TO hidden_series;
CREATE FUNCTION generate_series(int, int) RETURNS int LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
"""
MAKE_ROOM = """
DROP FUNCTION no_row CASCADE;
DROP FUNCTION public.generate_series;
ALTER FUNCTION hidden_series RENAME TO generate_series;
"""
