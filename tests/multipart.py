def multipart(field, content, **fields):
    """A form's body with one file, and its content type."""
    opening = "--edge\r\nContent-Disposition: form-data; name="
    head = "".join(f'{opening}"{name}"\r\n\r\n{value}\r\n' for name, value in fields.items())
    head += f'{opening}"{field}"; filename="c.json"\r\n\r\n'
    return head.encode() + content + b"\r\n--edge--\r\n", "multipart/form-data; boundary=edge"
