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

# SimCord loses the end of the channel when an image loads there. Only scrolling up should.
_FOLLOW_THE_END = """
{
  const timeline = document.getElementById("channel-timeline");
  const toEnd = () => { timeline.scrollTop = timeline.scrollHeight; };
  let following = true, top = 0;
  timeline.addEventListener("scroll", () => {
    const atEnd = timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 2;
    following = atEnd || (following && timeline.scrollTop >= top);
    top = timeline.scrollTop;
  });
  const growth = new ResizeObserver(() => following && toEnd());
  for (const element of [timeline, ...timeline.children]) growth.observe(element);
  document.getElementById("channel-composer").addEventListener("keydown", ({ key }) => {
    if (key === "Enter") toEnd();
  }, true);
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

# These are for developing a bot, and would only distract a player.
_HIDE_TOOLS = """
#messages-sidebar, #messages-toggle, #refresh, #capture-open, #inspector-toggle,
#view-action-output, #back-activity { display: none; }
"""

# SimCord drops an embed's blank lines.
_PARAGRAPHS = ".embed-card .markdown-paragraph + .markdown-paragraph { margin-top: 1em; }"

ADDITIONS = {
    "/app.js": "\n".join([_TITLE, _COUNT_DOWN, _FOLLOW_THE_END, _ENTER_SENDS]),
    "/preview.css": "\n".join([_HIDE_TOOLS, _PARAGRAPHS]),
}
