export const EXAMPLES = {
  News: "Alder Corp said it bought Birchway for $45 million. The company did not sell its plant in Ohio.",
  Story: "Elinor sold the farm to her cousin. He promised to keep the horses, but she never saw them again.",
  Support:
    "I ordered a laptop last week. It never arrived, so please cancel the order and send my money back.",
};
