"""An action's JSON Schema: its command's declared types, narrowed to the legal choices."""

from typing import Any, cast

from arbitrator.engine.actions import Action, Field, steps
from arbitrator.engine.input.shapes import shape_of


def schema_of(action: Action) -> dict[str, Any]:
    fixed = {"type": action.type, **action.fixed}
    root: dict[str, Any] = {
        "type": "object",
        "properties": {name: {"const": value, "enum": [value]} for name, value in fixed.items()},
        "required": list(fixed),
    }
    for field in action.fields:
        *parents, name = steps(field.name)
        holder = root
        for step in parents:
            holder = _inside(holder, step)
        schema = _narrowed(action, field)
        if definitions := schema.pop("$defs", None):
            root["$defs"] = root.get("$defs", {}) | definitions
        _inside(holder, name).update(schema)
        must_choose = field.choices and field.example is not None and holder is root
        needed = shape_of(action.command, field.name).required or must_choose
        if needed and name not in holder.setdefault("required", []):
            holder["required"].append(name)
    return root


def _inside(holder: dict[str, Any], step: str) -> dict[str, Any]:
    """The schema one step further along a field's path, which is added if it is not there yet."""
    if step.startswith("["):
        holder["type"] = "array"
        return cast("dict[str, Any]", holder.setdefault("items", {}))
    holder["type"] = "object"
    return cast("dict[str, Any]", holder.setdefault("properties", {}).setdefault(step, {}))


def _narrowed(action: Action, field: Field) -> dict[str, Any]:
    schema = {**shape_of(action.command, field.name).schema, "title": field.label}
    if field.hint:
        schema["description"] = field.hint
    if field.default is not None:
        schema["default"] = field.default
    if field.choices:
        choices = {
            "enum": [choice.value for choice in field.choices],
            "x-labels": [choice.label for choice in field.choices],
        }
        if schema.get("type") == "array":
            schema["items"] = {**schema.get("items", {}), **choices}
        else:
            schema |= choices
    return schema
