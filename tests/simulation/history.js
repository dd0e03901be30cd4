import { DAY, HOUR, MINUTE } from "./clock.js";
import {
  addChannel,
  addGroup,
  addWatch,
  bringArchiveBack,
  cureBlindness,
  hasBrokenTarget,
  isBlinded,
  mendTarget,
  OPERATOR_ACTS,
  setPaused,
  undoRemoval,
} from "./operator_acts.js";
import { Oracle } from "./oracle/oracle.js";
import { Product } from "./product.js";
import { heal, SITE_ACTS } from "./site_acts.js";
import { World } from "./world.js";

/** A history with few pages has more runs, so that all take about as long. */
const MIN_RUNS = 7, MAX_RUNS = 14, CHECKS = 20;
/** Enough for a section's new link to be confirmed, and then a change of its page. */
const MAX_CLOSING_RUNS = 10;
const GROUP_SHARE = 0.2;
const STANDSTILL = 200 * DAY;
const GAPS = [
  { weight: 6, ms: 15 * MINUTE },
  { weight: 12, ms: HOUR },
  { weight: 8, ms: 3 * HOUR },
  { weight: 3, ms: DAY },
  { weight: 1, ms: STANDSTILL },
];

/** Lives through the history that a seed gives. Returns its lines, and the `fault` that ended it, if one did. */
export async function live(seed, { server, workers }) {
  const world = new World(seed, server);
  await using product = new Product(workers, () => world.now, world.wishes.model.settings);
  const stage = { product, oracle: new Oracle(world, product) };
  try {
    await begin(world, stage);
    for (let runs = 0; runs < MIN_RUNS || runs < Math.min(MAX_RUNS, CHECKS / world.pages.length); runs++) {
      await passTime(world, stage);
    }
    await close(world, stage);
    return { history: world.history };
  } catch (fault) {
    return { history: world.history, fault };
  }
}

async function begin(world, stage) {
  if (world.dice.chance(GROUP_SHARE)) await addGroup({}, world, stage);
  else for (let n = world.dice.between(1, 2); n > 0; n--) await addWatch({}, world, stage);
  for (let n = world.dice.between(1, 2); n > 0; n--) await addChannel({}, world, stage);
}

async function passTime(world, stage) {
  const { dice } = world;
  for (let n = dice.between(1, 4); n > 0; n--) {
    const acts = dice.chance(0.55) ? SITE_ACTS : OPERATOR_ACTS;
    const { on, act } = dice.weighted(acts.filter(({ on }) => on(world, stage).length > 0));
    await perform(act, dice.pick(on(world, stage)), world, stage);
  }
  if (world.wishes.sway()) world.note(undefined, `the model is ${world.wishes.mood}`);
  await runAfter(dice.weighted(GAPS).ms, world, stage);
}

/** Puts all right, so that being unhealthy excuses nothing, and runs until there is no more to tell. */
async function close(world, stage) {
  const forEach = async (things, act) => {
    for (const thing of things) await perform(act, thing, world, stage);
  };
  if (stage.product.isArchiveAway) await forEach([{}], bringArchiveBack);
  await forEach(world.pages, heal);
  await forEach(world.watches.filter(({ removed }) => removed), undoRemoval);
  await forEach(world.watches.filter(({ paused }) => paused), (watch) => setPaused(watch, false, stage));
  await forEach(world.watches.filter(hasBrokenTarget), mendTarget);
  await forEach(world.watches.filter(isBlinded), cureBlindness);
  for (const channel of world.channels) channel.down = undefined;
  world.wishes.mood = "fickle";
  await stage.product.testModel();
  stage.oracle.judgements.recovered();
  // The second run that finds all settled shows that nothing is told again.
  for (let runs = 0, settled = 0; runs < MAX_CLOSING_RUNS && settled < 2; runs++) {
    await runAfter(DAY, world, stage);
    settled = stage.oracle.isSettled ? settled + 1 : 0;
  }
  await stage.oracle.judgeEnd();
}

async function perform(act, thing, world, stage) {
  const text = await act(thing, world, stage), { name, watch } = thing.page ?? thing;
  if (text) world.note(watch?.name ?? name, name ? `${name} ${text}` : text);
}

async function runAfter(ms, world, { product, oracle }) {
  world.now += ms;
  world.note(undefined, "run");
  if (ms === STANDSTILL) await oracle.judgeStandstill();
  await product.run();
  await oracle.judge();
  // So that what the operator does next meets an index that is in use.
  if (!product.isArchiveAway) await product.search("anything");
}
