// Each mounts a real editor in `host`, and gives what the editor's own model holds. Text that only
// reached the DOM is therefore never sent.

function mark(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

export function textarea(host, attributes) {
  const field = host.appendChild(mark(document.createElement("textarea"), attributes));
  return { text: () => field.value, clear: () => (field.value = "") };
}

export async function lexical(host, attributes) {
  const { createEditor, $getRoot, $createParagraphNode } = await import("lexical");
  const { registerPlainText } = await import("@lexical/plain-text");
  const editor = createEditor({ onError: reportError });
  const root = mark(document.createElement("div"), { contenteditable: "true", ...attributes });
  editor.setRootElement(host.appendChild(root));
  registerPlainText(editor);
  const clear = () => editor.update(() => $getRoot().clear().append($createParagraphNode()));
  clear();
  return { text: () => editor.read(() => $getRoot().getTextContent()), clear };
}

export async function quill(host) {
  const { default: Quill } = await import("quill");
  const editor = new Quill(host.appendChild(document.createElement("div")));
  return { text: () => editor.getText().slice(0, -1), clear: () => editor.setText("") };
}

export async function tiptap(host, attributes) {
  const [{ Editor }, ...extensions] = await Promise.all([
    import("@tiptap/core"),
    import("@tiptap/extension-document"),
    import("@tiptap/extension-paragraph"),
    import("@tiptap/extension-text"),
  ]);
  const editor = new Editor({
    element: host,
    extensions: extensions.map((extension) => extension.default),
    editorProps: { attributes },
  });
  return {
    text: () => editor.getText({ blockSeparator: "\n" }),
    clear: () => editor.commands.clearContent(),
  };
}

export async function slate(host, attributes) {
  const { default: React } = await import("react");
  const { default: ReactDOM } = await import("react-dom/client");
  const { createEditor, Editor, Node, Transforms } = await import("slate");
  const { Slate, Editable, withReact } = await import("slate-react");
  const editor = withReact(createEditor());
  const initialValue = [{ children: [{ text: "" }] }];
  ReactDOM.createRoot(host).render(
    React.createElement(Slate, { editor, initialValue }, React.createElement(Editable, attributes)),
  );
  return {
    text: () => editor.children.map(Node.string).join("\n"),
    clear: () => Transforms.delete(editor, { at: Editor.range(editor, []) }),
  };
}
