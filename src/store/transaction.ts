/** What a use case is given inside a transaction: the store's parts by name, and no SQL. */
import type { Draft, Event } from "../core/events.ts";
import { Claims } from "./claims.ts";
import type { Db } from "./db.ts";
import { Files } from "./files.ts";
import { Log } from "./log.ts";
import { Responses } from "./responses.ts";
import { measureRoom, type RoomTaken } from "./room.ts";
import { Secrets } from "./secrets.ts";
import { Snapshots } from "./snapshots.ts";
import { Tree } from "./tree.ts";
import { Groups } from "./views/groups.ts";
import { Inbox } from "./views/inbox.ts";
import { Judgements } from "./views/judgements.ts";
import { Outbox } from "./views/outbox.ts";
import { People } from "./views/people.ts";
import { Reviews } from "./views/reviews.ts";
import { Schedule } from "./views/schedule.ts";
import { Sections } from "./views/sections.ts";
import { ListMemory } from "./views/seen_items.ts";
import { UrlchangeList } from "./views/urlchange.ts";
import { Versions } from "./views/versions.ts";
import { Watches } from "./views/watches.ts";

/** The log, and the views that are folded from it. */
export interface Views {
  log: Log;
  watches: Watches;
  versions: Versions;
  inbox: Inbox;
  judgements: Judgements;
  reviews: Reviews;
  people: People;
  outbox: Outbox;
  schedule: Schedule;
  sections: Sections;
  groups: Groups;
  seenItems: ListMemory;
  urlchange: UrlchangeList;
}

/** One moment of the store. */
export interface Reader extends Views {
  snapshots: Omit<Snapshots, "put">;
  files: Omit<Files, "put">;
  tree: Omit<Tree, "keep">;
  secrets: Pick<Secrets, "get" | "ownedBy" | "allOf" | "jar">;
  responses: Pick<Responses, "get">;
  room(since: number): RoomTaken;
}

/** The store under its write lock. */
export interface Writer extends Reader {
  snapshots: Snapshots;
  files: Files;
  tree: Tree;
  secrets: Secrets;
  responses: Responses;
  claims: Claims;
  /** Appends events, and folds them into the views. */
  append(...drafts: Draft[]): Event[];
}

/** The parts of the store in `db`. Views that were folded into another database can stand in for its own. */
export function partsOf(db: Db, views: Db = db): Omit<Writer, "append"> {
  const log = new Log(db);
  return {
    log,
    watches: new Watches(views),
    versions: new Versions(views, log),
    inbox: new Inbox(views, log),
    judgements: new Judgements(views),
    reviews: new Reviews(views),
    people: new People(views),
    outbox: new Outbox(views),
    schedule: new Schedule(views),
    sections: new Sections(views),
    groups: new Groups(views),
    seenItems: new ListMemory(views),
    urlchange: new UrlchangeList(views),
    snapshots: new Snapshots(db),
    files: new Files(db),
    tree: new Tree(db),
    secrets: new Secrets(db),
    responses: new Responses(db),
    claims: new Claims(db),
    room: (since) => measureRoom(db, since),
  };
}
