// Appended to SimCord's app.js, to bring its page closer to Discord.
// `state`, `ui`, `commandPicker`, `selections` and `localRender` are that module's.

document.title = "Woundkeeper demo";

// SimCord words a timestamp once, so "in 2 minutes" would stand for ever.
// The bot writes only relative ones.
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

// SimCord loses the end of the channel when an image loads there, or old messages drop off the top.
// Only a visitor who looks back should leave it, and the answer to their next action returns to it.
{
  const { timeline, messageList } = ui;
  const answered = ["run_command", "send_message", "click", "select", "modal_submit", "viewer"];
  let following = true;
  let last = null;
  const follow = () => { if (following) timeline.scrollTop = timeline.scrollHeight; };
  const leaveOn = (type, test) => timeline.addEventListener(type, (event) => {
    if (test(event) && !event.target.closest(".select-list")) following = false;
  }, { passive: true });
  leaveOn("wheel", ({ deltaY }) => deltaY < 0);
  leaveOn("touchmove", () => true);
  leaveOn("pointerdown", ({ target }) => target === timeline);
  leaveOn("keydown", ({ key }) => ["ArrowUp", "PageUp", "Home"].includes(key));
  for (const button of [ui.historyOlder, ui.historyNewer, ui.newMessages])
    button.addEventListener("click", () => { following = button === ui.newMessages; });
  timeline.addEventListener("scroll", () => {
    following ||= timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 2;
  });
  new MutationObserver((changes) => {
    const { kind, targetId } = state.pendingAction ?? {};
    const edited = changes.find(({ target }) => target.dataset.messageId === targetId)?.target;
    if (messageList.lastChild !== last) following ||= answered.includes(kind);
    else if (targetId && edited && edited !== last) {
      following = false; // The answer is an edit of the earlier message that was tapped.
      edited.scrollIntoView({ block: "nearest" });
    }
    last = messageList.lastChild;
    follow();
  }).observe(messageList, { childList: true, subtree: true });
  for (const element of [timeline, messageList]) new ResizeObserver(follow).observe(element);
}

// SimCord opens a list over a command that is ready, and then Enter picks from it and sends nothing.
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".command-chip") || (target.matches(".command-option-input") && target.value))
    queueMicrotask(() => {
      target.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
    });
});

// Suggestions that come late would replace the list of further options.
// A click on the command's name leaves the option, so that SimCord drops them.
ui.composerForm.addEventListener("click", ({ target }) => {
  if (target.matches(".command-ghost")) ui.composerForm.querySelector(".command-chip").click();
}, true);

// The message box loses the focus with each command and click. Typing should find it again.
document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
  if (/^\S$/.test(key) && !ctrlKey && !metaKey && !target.closest("input, textarea, #modal-root"))
    ui.composer.focus();
});

// SimCord types a cancelled command's name into the message box, and the next would be added to it.
ui.composerForm.addEventListener("input", ({ target, isTrusted }) => {
  if (target === ui.composer && !isTrusted) target.value = "";
}, true);

// SimCord keeps what was picked in a menu. Discord shows what the bot's edit has chosen.
{
  const { observe } = selections;
  selections.observe = (snapshot, ...rest) => {
    observe(snapshot, ...rest);
    const { draftValue, onReconcileDraft } = selections.renderOptions();
    const controls = Object.values(snapshot.messages)
      .flatMap(({ components }) => components ?? [])
      .flatMap(({ components }) => components ?? []);
    for (const { control_key: key, options } of controls) {
      const chosen = options?.filter((each) => each.default).map(({ value }) => value);
      if (chosen && key !== state.dropdown?.key && `${draftValue(key) ?? chosen}` !== `${chosen}`) {
        onReconcileDraft(key, chosen);
        queueMicrotask(localRender);
      }
    }
  };
}

// SimCord reports each success in a developer's words, such as "Callback completed".
{
  const status = document.getElementById("action-status");
  const show = () => { status.hidden = !/not completed|uncertain/.test(status.textContent); };
  new MutationObserver(show).observe(status, { childList: true });
  show();
}

// After a failed request SimCord takes no more actions, and only a reload gets it going again.
{
  const notice = Object.assign(document.createElement("p"), {
    id: "reload-notice",
    role: "alert",
    hidden: true,
    textContent: "This page has lost the demo. If that is still running, the fight is kept.",
  });
  notice.append(Object.assign(document.createElement("button"), {
    textContent: "Reload",
    onclick: () => location.reload(),
  }));
  document.body.append(notice);
  setInterval(() => {
    notice.hidden = !(
      state.closed
      || ["error", "uncertain"].includes(state.transport.state)
      || state.diagnostics.some(({ code }) => code === "bootstrap-failed")
      || commandPicker.status().catalog.state === "failed"
    );
  }, 250);
}

// SimCord opens every page as the first member. A reload should keep whom the visitor chose.
{
  const picker = document.getElementById("viewer-picker");
  const chosen = sessionStorage.getItem("viewer");
  // In the capture phase, since SimCord's own listener empties the picker.
  picker.addEventListener("change", () => sessionStorage.setItem("viewer", picker.value), true);
  const restoring = chosen && setInterval(() => {
    const { ready, viewerId } = window.simcordPreview;
    if (!ready || !viewerId) return;
    clearInterval(restoring);
    if (viewerId === chosen || ![...picker.options].some(({ value }) => value === chosen)) return;
    picker.value = chosen;
    picker.dispatchEvent(new Event("change"));
  }, 50);
}
