// The peer: Colyseus, with a small betting game. Given DATABASE_URL, it commits each move before anyone sees it.
import { randomInt } from "node:crypto";
import { Room, Server } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { openLog } from "./log.js";

const SEATS = 4;
const State = schema({ pot: "uint32", turn: "uint8", stacks: ["uint32"] });
const append = process.env.DATABASE_URL && (await openLog(process.env.DATABASE_URL));

class Betting extends Room {
  maxClients = SEATS;
  patchRate = null; // Each move is sent as it is made, and not at the next tick.
  state = new State({ pot: 0, turn: 0 });
  deck = [...Array(78).keys()];
  moves = 0;
  committing = false;

  onCreate() {
    this.onMessage("bet", (client, chips) => this.bet(client, chips));
  }

  onJoin(client) {
    client.userData = { seat: this.state.stacks.length };
    this.state.stacks.push(1e6);
    this.broadcastPatch();
    client.send("hand", [this.draw(), this.draw()]);
  }

  draw() {
    return this.deck.splice(randomInt(this.deck.length), 1)[0];
  }

  async bet(client, chips) {
    const { state } = this;
    const { seat } = client.userData;
    const affordable = Number.isInteger(chips) && chips > 0 && chips <= state.stacks[seat];
    if (this.committing || seat !== state.turn || !affordable) return client.send("refused");
    if (append) {
      this.committing = true;
      await append({ room: this.roomId, seq: ++this.moves, move: { type: "bet", seat, chips } });
      this.committing = false;
    }
    state.stacks[seat] -= chips;
    state.pot += chips;
    state.turn = (seat + 1) % SEATS;
    this.broadcastPatch();
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("betting", Betting);
await server.listen(0, "127.0.0.1");
console.log(transport.server.address().port);
