import { page } from "./site.js";

/** Adds a watch and takes its baseline. Returns a function that gives its page other lines. */
export async function watchPage(monitor, site, name, ...flags) {
  const url = site.set(`/pages/${encodeURIComponent(name)}`, page("Price: 0 euros"));
  await monitor.ok("check", "--name", name, "--url", url, ...flags);
  return (...lines) => site.set(new URL(url).pathname, page(...lines));
}

/** Text as the HTML of a page that shows it. */
export const literal = (text) => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** A webhook on `site`. `answer(request, response)` is as for a page; `accepted` has the JSON that got a 2xx. */
export function receiver(site, path = "/hook") {
  const hook = {
    requests: [],
    accepted: [],
    answer: () => ({ status: 204 }),
    seqs: () => hook.accepted.map(({ seq }) => seq),
    url: site.set(path, async (request, response) => {
      hook.requests.push(request);
      const answer = await hook.answer(request, response);
      if (answer?.status < 300) hook.accepted.push(JSON.parse(request.body));
      return answer;
    }),
  };
  return hook;
}
