"""The dialogs that cover the device. Each builds a `Sheet` and answers its buttons."""
