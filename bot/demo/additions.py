"""What the demo appends to the files of SimCord's page, to bring it closer to Discord."""

_TITLE = 'document.title = "Woundkeeper demo";'

# SimCord words a timestamp once, so "in 2 minutes" would stand for ever.
# The bot writes only relative ones.
_COUNT_DOWN = """
setInterval(() => {
  const { profile, publication } = window.simcordPreview;
  if (!publication) return;
  const sinceNews = Date.now() - Date.parse(publication.publishedAt);
  const now = Date.parse(profile.presentationTime) + sinceNews;
  const wording = new Intl.RelativeTimeFormat(profile.locale);
  const units = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
  for (const time of document.querySelectorAll("time.discord-timestamp[datetime]")) {
    const seconds = (Date.parse(time.dateTime) - now) / 1000;
    const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? units.at(-1);
    const text = wording.format(Math.round(seconds / size), unit);
    if (time.textContent !== text) time.textContent = text;
  }
}, 1000);
"""

# SimCord loses the end of the channel when an image loads there, or old messages drop off the top.
# Only a visitor who scrolls up should leave it.
_FOLLOW_THE_END = """
{
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  let following = true;
  const follow = () => { if (following) timeline.scrollTop = timeline.scrollHeight; };
  const leaveOn = (type, test) => timeline.addEventListener(type, (event) => {
    if (test(event)) following = false;
  }, { passive: true });
  leaveOn("wheel", ({ deltaY }) => deltaY < 0);
  leaveOn("touchmove", () => true);
  leaveOn("pointerdown", ({ target }) => target === timeline);
  leaveOn("keydown", ({ key }) => ["ArrowUp", "PageUp", "Home"].includes(key));
  timeline.addEventListener("scroll", () => {
    following ||= timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 2;
  });
  document.getElementById("channel-composer").addEventListener("keydown", ({ key }) => {
    if (key === "Enter") { following = true; follow(); }
  }, true);
  new MutationObserver(follow).observe(list, { childList: true });
  for (const element of [timeline, list]) new ResizeObserver(follow).observe(element);
}
"""

# SimCord opens a list over a command that is ready, and then Enter picks from it and sends nothing.
_ENTER_SENDS = """
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".command-chip") || (target.matches(".command-option-input") && target.value))
    queueMicrotask(() => {
      target.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
    });
});
"""

# The message box loses the focus with each command and click. Typing should find it again.
_TYPE_ANYWHERE = """
document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  if (/^\\S$/.test(key) && !ctrlKey && !metaKey && !target.closest("input, textarea, #modal-root"))
    document.getElementById("channel-composer-input")?.focus();
});
"""

# These are for developing a bot, and would only distract a player.
_HIDE_TOOLS = """
#messages-sidebar, #messages-toggle, #refresh, #capture-open, #inspector-toggle,
#view-action-output, #back-activity { display: none; }
"""

# SimCord drops an embed's blank lines.
_PARAGRAPHS = ".embed-card .markdown-paragraph + .markdown-paragraph { margin-top: 1em; }"

ADDITIONS = {
    "/app.js": "\n".join([_TITLE, _COUNT_DOWN, _FOLLOW_THE_END, _ENTER_SENDS, _TYPE_ANYWHERE]),
    "/preview.css": "\n".join([_HIDE_TOOLS, _PARAGRAPHS]),
}
