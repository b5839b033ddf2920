//! A policy's rules for attributes.

use std::sync::Arc;

use super::{Policy, lower_case, tag_or_any};
use crate::sanitize::hooks::{Callback, Edit};
use crate::sanitize::table::ANY;

impl Policy {
    /// Keeps these attributes on every kept element. The CSS in `style` is not checked, unless the
    /// policy lists CSS properties.
    pub fn allow_attributes(mut self, attributes: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.rules.attributes.row(ANY).extend(keys(attributes));
        self
    }

    /// Keeps none of the attributes that the preset lets an author write. The preset's forced attributes stay.
    pub fn without_preset_attributes(mut self) -> Self {
        self.preset.attributes = Default::default();
        self.preset.values = Default::default();
        self.preset.prefixes.clear();
        self
    }

    /// Keeps these attributes on `tag`, which must be allowed.
    pub fn allow_tag_attributes(
        mut self,
        tag: &str,
        attributes: impl IntoIterator<Item: AsRef<str>>,
    ) -> Self {
        self.rules.attributes.row(&tag.to_ascii_lowercase()).extend(keys(attributes));
        self
    }

    /// Keeps attributes that start with one of these, such as `data-` or `aria-`, on every kept
    /// element. The rest of the name may have ASCII letters, digits, `-`, `_`, `.` and `:`.
    pub fn allow_attribute_prefixes(
        mut self,
        prefixes: impl IntoIterator<Item: AsRef<str>>,
    ) -> Self {
        self.rules.prefixes.extend(lower_case(prefixes));
        self
    }

    /// Keeps `attribute` on `tag` only if it has one of these values, in any ASCII case. A value
    /// that ends in `*` is a prefix, and the tag `*` stands for every kept element.
    pub fn allow_attribute_values(
        mut self,
        tag: &str,
        attribute: &str,
        values: impl IntoIterator<Item: AsRef<str>>,
    ) -> Self {
        let (tag, attribute) = (tag_or_any(tag), attribute.to_ascii_lowercase());
        let values = values.into_iter().map(|value| value.as_ref().to_owned());
        self.rules.attributes.insert(&tag, &attribute, ());
        self.rules.values.entry(&tag, &attribute).extend(values);
        self
    }

    /// Keeps these classes on `tag`, and no others. Their case matters. A class that ends in `*`
    /// is a prefix, and the tag `*` stands for every kept element.
    ///
    /// ```
    /// let policy = tagstream::sanitize::Policy::new().allow_classes("code", ["language-*"]);
    /// let clean = policy.build()?.sanitize("<code class='modal language-rust'>")?;
    /// assert_eq!(clean, r#"<code class="language-rust"></code>"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn allow_classes(self, tag: &str, classes: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.allow_attribute_values(tag, "class", classes)
    }

    /// Removes these attributes everywhere, even if the preset or a prefix allows them.
    pub fn remove_attributes(mut self, attributes: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.rules.removed_attributes.row(ANY).extend(keys(attributes));
        self
    }

    /// Removes these attributes from `tag`, even if they are allowed on every element.
    pub fn remove_tag_attributes(
        mut self,
        tag: &str,
        attributes: impl IntoIterator<Item: AsRef<str>>,
    ) -> Self {
        self.rules.removed_attributes.row(&tag_or_any(tag)).extend(keys(attributes));
        self
    }

    /// Removes these prefixes from those allowed by the policy that this policy was [derived](Self::derive) from.
    pub fn remove_attribute_prefixes(
        mut self,
        prefixes: impl IntoIterator<Item: AsRef<str>>,
    ) -> Self {
        self.rules.removed_prefixes.extend(lower_case(prefixes));
        self
    }

    /// Gives every kept `tag` this attribute, in place of the author's.
    ///
    /// ```
    /// let policy = tagstream::sanitize::Policy::new().force_attribute("img", "loading", "lazy");
    /// let clean = policy.build()?.sanitize("<img src=a.png loading=eager>")?;
    /// assert_eq!(clean, r#"<img src="a.png" loading="lazy">"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn force_attribute(mut self, tag: &str, attribute: &str, value: &str) -> Self {
        let (tag, attribute) = (tag.to_ascii_lowercase(), attribute.to_ascii_lowercase());
        self.rules.forced.insert(&tag, &attribute, value.to_owned());
        self
    }

    /// Gives every `a` and `area` that has an `href` this `rel`, such as `nofollow noopener`.
    pub fn link_rel(mut self, rel: &str) -> Self {
        self.rules.link_rel = Some(rel.to_owned());
        self
    }

    /// Puts `prefix` before each kept `id` and `name`, so that none can shadow the page's own ids or
    /// globals. Fragment links, and attributes such as `for` and `headers`, get the prefix too. A value
    /// that has the prefix already is left alone, and so are links to `#` and `#top`. An empty prefix
    /// keeps ids as they are written.
    ///
    /// ```
    /// let plan = tagstream::sanitize::Policy::markdown().prefix_ids("post-").build()?;
    /// let clean = plan.sanitize("<h2 id=use>Use</h2><a href=#use>up</a>")?;
    /// assert_eq!(clean, r##"<h2 id="post-use">Use</h2><a href="#post-use">up</a>"##);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prefix_ids(mut self, prefix: &str) -> Self {
        self.id_prefix = Some(prefix.to_owned());
        self
    }

    /// Keeps `style` on every kept element, with these properties and no others, written afresh. An
    /// entry such as `position:relative` allows the property with that keyword alone.
    ///
    /// A declaration goes if it has a URL that the policy refuses, or a function other than those
    /// for colours, arithmetic, gradients and transforms.
    ///
    /// ```
    /// let policy = tagstream::sanitize::Policy::new().allow_css_properties(["color", "background"]);
    /// let html = "<b style='COLOR: red; position: fixed; background: url(javascript:go)'>";
    /// assert_eq!(policy.build()?.sanitize(html)?, r#"<b style="color:red"></b>"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "css")]
    pub fn allow_css_properties(mut self, properties: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.rules.css_properties.get_or_insert_default().extend(lower_case(properties));
        self
    }

    /// Removes these CSS properties, even if the preset allows them.
    #[cfg(feature = "css")]
    pub fn remove_css_properties(
        mut self,
        properties: impl IntoIterator<Item: AsRef<str>>,
    ) -> Self {
        self.rules.removed_css_properties.extend(lower_case(properties));
        self
    }

    /// Calls `edit(tag, attribute, value)` for each allowed attribute, with the value decoded.
    /// URLs are checked afterwards, so the callback can mend a URL but cannot let a bad one through.
    /// Several callbacks run in the order that they were added.
    pub fn edit_attributes(
        mut self,
        edit: impl Fn(&str, &str, &str) -> Edit + Send + Sync + 'static,
    ) -> Self {
        self.attribute_hooks.push(Callback(Arc::new(edit)));
        self
    }
}

fn keys(names: impl IntoIterator<Item: AsRef<str>>) -> impl Iterator<Item = (String, ())> {
    lower_case(names).map(|name| (name, ()))
}
