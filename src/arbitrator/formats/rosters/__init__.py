"""A gang's or an army's list."""
