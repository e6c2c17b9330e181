// A batched commit: one prepared INSERT takes all the moves that came while the last was being flushed.
import pg from "pg";

const TABLE = `CREATE TABLE IF NOT EXISTS colyseus_moves
  (room text, seq integer, move jsonb NOT NULL, PRIMARY KEY (room, seq))`;
const INSERT = {
  name: "append",
  text: "INSERT INTO colyseus_moves SELECT * FROM json_populate_recordset(NULL::colyseus_moves, $1)",
};

export async function openLog(connectionString) {
  const database = new pg.Client({ connectionString });
  await database.connect();
  await database.query(TABLE);
  const waiting = [];
  let flushing = false;

  // A failure is left uncaught, and stops the server.
  async function flush() {
    while (waiting.length) {
      const batch = waiting.splice(0);
      await database.query({ ...INSERT, values: [JSON.stringify(batch.map(({ row }) => row))] });
      for (const { resolve } of batch) resolve();
    }
    flushing = false;
  }

  return (row) =>
    new Promise((resolve) => {
      waiting.push({ row, resolve });
      if (!flushing) setImmediate(flush); // After the other sockets that are ready have been read.
      flushing = true;
    });
}
