// Text from the server only ever goes into `textContent`.
const problem = document.getElementById("problem");

async function call(method, url, body, headers = {}) {
  const response = await fetch(url, { method, body, headers: { "X-Tieout": "page", ...headers } });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.detail || response.statusText);
}

function complain(error) {
  problem.textContent = error.message;
  problem.hidden = false;
}

async function signIn(token) {
  await call("POST", "/session", null, { Authorization: `Bearer ${token}` }).catch(() => {
    throw new Error("That token was not accepted.");
  });
  location.reload();
}

async function send(form, button) {
  const fields = Object.fromEntries([...new FormData(form)].filter(([, value]) => value));
  const json = [JSON.stringify(fields), { "Content-Type": "application/json" }];
  if (form.id === "signin") return signIn(fields.token.trim());
  if (form.id === "ask") {
    const { run } = await (await call("POST", "/runs", ...json)).json();
    return location.assign(`/view/${run}`);
  }
  if (form.dataset.upload) {
    for (const file of form.querySelector("input").files) {
      await call("PUT", form.dataset.upload + encodeURIComponent(file.name), file);
    }
  } else {
    await call(form.dataset.method, button.dataset.url || form.dataset.url, ...json);
  }
  form.dataset.then ? location.assign(form.dataset.then) : location.reload();
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = event.submitter;
  button.disabled = true;
  send(event.target, button).catch(complain).finally(() => (button.disabled = false));
});

document.querySelector("#ask textarea")?.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) document.querySelector("#ask button").click();
});

for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

// A link carries its token after the #, which a browser never sends, so it reaches no log.
function useLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  history.replaceState(null, "", location.pathname);
  signIn(token).catch(complain);
}
addEventListener("hashchange", useLink);
useLink();

const steps = document.querySelector("#steps[data-stream]");
if (steps) {
  const stream = new EventSource(steps.dataset.stream);
  stream.onmessage = (event) => {
    const { text, tone } = JSON.parse(event.data);
    steps.append(Object.assign(document.createElement("li"), { textContent: text, className: tone }));
    Object.assign(document.querySelector(".status"), { textContent: "Running", className: "status running" });
  };
  stream.addEventListener("status", () => {
    stream.close();
    location.reload();
  });
  stream.onerror = () => {
    if (stream.readyState === EventSource.CLOSED) complain(new Error("The connection was lost. Reload the page."));
  };
}
