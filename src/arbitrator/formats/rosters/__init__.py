"""Reading a gang's or an army's list from other tools' files."""
