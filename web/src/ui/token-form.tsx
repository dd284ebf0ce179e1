import { hasToken, setToken } from "../api/token.js";
import { Notice } from "./notice.js";

export function TokenForm({ onEnter }: { onEnter(): void }) {
  const enter = (form: FormData) => {
    setToken(String(form.get("token")).trim());
    onEnter();
  };
  return (
    <Notice
      failed={hasToken()}
      title={hasToken() ? "The server refused that token" : "This server needs a token"}
    >
      <p>Ask whoever runs it. The token is kept until you close this tab.</p>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          enter(new FormData(event.currentTarget));
        }}
      >
        <input name="token" type="password" aria-label="Token" required pattern="[ -~]+" autoComplete="off" />
        <button type="submit">Continue</button>
      </form>
    </Notice>
  );
}
