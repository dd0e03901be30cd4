/**
 * Features that cost time and do nothing for a page. The window's own furniture is built of web pages, which cost more
 * to load than most that are watched. The spare process is for a next tab.
 */
export const IDLE_FEATURES = [
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "WebUIOmniboxFullPopup",
  "PreloadTopChromeWebUI",
  "InitialWebUI",
  "SpareRendererForSitePerProcess",
];

/** Features that call the vendor, or that would second-guess the watch's URL and the operator's policy. */
const DISABLED_FEATURES = [
  "AutofillServerCommunication",
  "OptimizationHints",
  "MediaRouter",
  "Translate",
  "HttpsUpgrades",
  "HttpsFirstBalancedModeAutoEnable",
  "LocalNetworkAccessChecks",
  "BackForwardCache",
  "Prerender2",
  "WebRtcHideLocalIpsWithMdns",
  ...IDLE_FEATURES,
];

/** Whether Chromium's sandbox is on. It refuses to start as root with it. */
export function sandboxed(): boolean {
  return Deno.uid() !== 0;
}

/** Chromium's command line. It holds nothing of the watch's, since every user can read it. */
export function chromiumFlags(profile: string): string[] {
  return [
    "--headless",
    "--remote-debugging-pipe",
    `--user-data-dir=${profile}`,
    "--no-startup-window",
    "--no-first-run",
    "--mute-audio",
    "--hide-scrollbars",
    // An animated GIF shows its first frame, so that two pictures of a page are the same.
    "--blink-settings=imageAnimationPolicy=2",
    "--password-store=basic",
    "--use-mock-keychain",
    "--deny-permission-prompts",
    "--disable-extensions",
    "--disable-component-extensions-with-background-pages",
    "--disable-default-apps",
    "--disable-breakpad",
    "--disable-dev-shm-usage",
    "--disable-background-timer-throttling",
    "--disable-renderer-backgrounding",

    // Chromium's own traffic has a proxy that does not exist. Only the page's context is told of the real one.
    "--proxy-server=nowhere.invalid:1",
    "--proxy-bypass-list=<-loopback>",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    `--disable-features=${DISABLED_FEATURES.join(",")}`,
    // A watch's cookies belong to its origin, not to every port of its host.
    "--enable-features=EnablePortBoundCookies,EnableSchemeBoundCookies",
    ...sandboxed() ? [] : ["--no-sandbox"],
  ];
}
