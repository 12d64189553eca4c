// Firefox and WebKitGTK as Debian ships them. Playwright drives only its own builds of these, so the page posts its answer instead.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { onTestFinished } from "vitest";
import { temporaryFolder } from "../helpers.js";
import { findProgram } from "../programs.js";
import { serve } from "./browser.js";

const webkitFolders = globSync("*/webkit2gtk-*", { cwd: "/usr/lib", absolute: true, onlyDirectories: true, expandDirectories: false });
const firefox = findProgram("FIREFOX", ["firefox-esr", "firefox"]);
const webkit = findProgram("WEBKIT", ["MiniBrowser"], webkitFolders);

/** A new profile calls home for updates and lists. With the test's server as its proxy, no request leaves the machine. */
function firefoxPreferences({ hostname, port }: URL) {
  const preferences = {
    "network.proxy.type": 1,
    "network.proxy.http": hostname,
    "network.proxy.http_port": Number(port),
    "network.proxy.ssl": hostname,
    "network.proxy.ssl_port": Number(port),
    "network.proxy.allow_bypass": false,
    "network.proxy.failover_direct": false,
    "network.dns.disabled": true,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "datareporting.policy.dataSubmissionEnabled": false,
    "browser.newtabpage.enabled": false,
    "dom.ipc.processPrelaunch.enabled": false,
  };
  return Object.entries(preferences)
    .map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`)
    .join("");
}

export const FIREFOX = {
  name: "Firefox",
  isInstalled: Boolean(firefox),
  command(url: string, home: string) {
    writeFileSync(join(home, "user.js"), firefoxPreferences(new URL(url)));
    return [firefox, "--headless", "--no-remote", "--profile", home, url];
  },
};

export const WEBKIT = {
  name: "WebKit",
  isInstalled: Boolean(webkit),
  command: (url: string) => ["xvfb-run", "--auto-servernum", webkit, url],
};

/** Serves a folder, opens it in a browser with a home of its own, and gives the JSON that the page posts to "./". */
export async function answerFrom(browser, folder: string, headers = {}, page = "") {
  const home = temporaryFolder();
  let onPost: (answer: unknown) => void;
  const answer = new Promise((resolve) => {
    onPost = resolve;
  });
  const [program, ...args] = browser.command((await serve(folder, headers, onPost)) + page, home);
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, DBUS_SESSION_BUS_ADDRESS: "disabled:", NO_AT_BRIDGE: "1" };
  // Detached, so that the browser, its helpers and its X server are one process group.
  const child = spawn(program, args, { env, detached: true, stdio: ["ignore", "ignore", "pipe"] });
  let stderr = "";
  child.stderr.on("data", (text) => {
    stderr += text;
  });
  const closed = once(child, "close");
  onTestFinished(async () => {
    if (child.exitCode === null) process.kill(-child.pid, "SIGTERM");
    await closed;
  });
  return Promise.race([answer, closed.then(() => Promise.reject(new Error(`${browser.name} ended early:\n${stderr}`)))]);
}
