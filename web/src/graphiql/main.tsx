// A page of its own, so that the explorer never loads GraphiQL, which is several times its size.
import "graphiql/style.css";
import "../colours.css";
import "./graphiql.css";
import { createRoot } from "react-dom/client";
import { Editor } from "./editor.js";
import { mendAccessibility } from "./mend-accessibility.js";

const root = document.getElementById("root")!;
mendAccessibility(root);
createRoot(root).render(<Editor />);
